bitloom_add_benchmark(olsc olsc.cpp)
target_link_libraries(bench_olsc PRIVATE m4ri_peer)
