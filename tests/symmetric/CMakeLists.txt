bitloom_add_matrix_test(symmetric secrets.cpp shake.cpp)
