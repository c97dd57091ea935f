bitloom_add_benchmark(qc_mdpc dense.cpp)
