bitloom_add_benchmark(matrix matrix.cpp)

find_library(BITLOOM_M4RI_LIBRARY m4ri)
find_path(BITLOOM_M4RI_INCLUDE_DIR m4ri/m4ri.h)
if(BITLOOM_M4RI_LIBRARY AND BITLOOM_M4RI_INCLUDE_DIR)
  target_sources(bench_matrix PRIVATE m4ri.cpp)
  # M4RI has a global type named `word`.
  set_source_files_properties(m4ri.cpp PROPERTIES COMPILE_OPTIONS -Wno-shadow)
  target_compile_definitions(bench_matrix PRIVATE BITLOOM_BENCH_M4RI)
  target_include_directories(bench_matrix SYSTEM PRIVATE ${BITLOOM_M4RI_INCLUDE_DIR})
  target_link_libraries(bench_matrix PRIVATE ${BITLOOM_M4RI_LIBRARY})
else()
  message(STATUS "M4RI was not found: bench_matrix will run without its peer")
endif()
