bitloom_add_matrix_test(qc_mdpc decoder.cpp dense.cpp parameters.cpp sampling.cpp threshold.cpp wiping.cpp)
