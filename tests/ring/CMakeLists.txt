bitloom_add_matrix_test(ring counters.cpp inverse.cpp product.cpp refusals.cpp)
