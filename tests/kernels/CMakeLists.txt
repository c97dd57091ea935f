bitloom_add_matrix_test(kernels multiply.cpp panel.cpp strassen.cpp transpose.cpp)
