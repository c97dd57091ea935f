bitloom_add_benchmark(batch batch.cpp)

if(BITLOOM_M4RI_LIBRARY AND BITLOOM_M4RI_INCLUDE_DIR)
  # It needs no Kokkos, and so compiles in a moment.
  add_library(m4ri_loop STATIC m4ri_loop.cpp)
  target_compile_features(m4ri_loop PRIVATE cxx_std_20)
  target_compile_definitions(m4ri_loop PUBLIC BITLOOM_BENCH_M4RI)
  target_include_directories(m4ri_loop SYSTEM PRIVATE ${BITLOOM_M4RI_INCLUDE_DIR})
  target_link_libraries(m4ri_loop PRIVATE benchmark::benchmark ${BITLOOM_M4RI_LIBRARY})
  target_link_libraries(bench_batch PRIVATE m4ri_loop)
endif()
