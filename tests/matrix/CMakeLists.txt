bitloom_add_matrix_test(elimination echelon.cpp elimination.cpp ple.cpp solve.cpp)
