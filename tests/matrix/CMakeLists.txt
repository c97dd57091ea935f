bitloom_add_matrix_test(matrix arithmetic.cpp checks.cpp compare.cpp construct.cpp context.cpp copy.cpp matrix.cpp
                        rearrange.cpp view.cpp)
bitloom_add_matrix_test(elimination echelon.cpp elimination.cpp ple.cpp solve.cpp)
bitloom_add_matrix_test(secret_matrix batch.cpp constant_time.cpp ../kernels/secret_multiply.cpp)
if(NOT BITLOOM_SANITIZE)
  bitloom_add_matrix_test(large large.cpp)
  set_tests_properties(large PROPERTIES LABELS large)
endif()
