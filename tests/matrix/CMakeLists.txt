bitloom_add_test(matrix smoke.cpp)
