find_package(benchmark REQUIRED)

add_library(bench_main STATIC support/main.cpp)
target_link_libraries(bench_main PUBLIC bitloom_options benchmark::benchmark)
target_include_directories(bench_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

# Builds bench_<name> from the sources, one of which defines register_benchmarks().
function(bitloom_add_benchmark name)
  add_executable(bench_${name} ${ARGN})
  target_link_libraries(bench_${name} PRIVATE bench_main)
endfunction()

add_subdirectory(matrix)
add_subdirectory(qc_mdpc)
add_subdirectory(mceliece)
add_subdirectory(bike)
add_subdirectory(olsc)
add_subdirectory(symmetric)
add_subdirectory(ed25519)
add_subdirectory(batch)
add_subdirectory(dfr)
