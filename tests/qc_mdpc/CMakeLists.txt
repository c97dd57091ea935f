bitloom_add_matrix_test(qc_mdpc decoder.cpp dense.cpp keys.cpp parameters.cpp polynomial.cpp sampling.cpp threshold.cpp
                        wiping.cpp)
