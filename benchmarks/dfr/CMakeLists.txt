bitloom_add_benchmark(dfr dfr.cpp)
