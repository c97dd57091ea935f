bitloom_add_matrix_test(matrix arithmetic.cpp checks.cpp compare.cpp construct.cpp context.cpp copy.cpp matrix.cpp
                        packed.cpp power.cpp rearrange.cpp view.cpp ../interop/eigen.cpp)
target_link_libraries(test_matrix PRIVATE Eigen3::Eigen)
target_compile_options(test_matrix PRIVATE ${eigen_product_options})
# Eigen stays on the host, where nvcc has nothing to warn about.
target_compile_definitions(test_matrix PRIVATE EIGEN_NO_CUDA)
bitloom_add_matrix_test(elimination batch_algebra.cpp column_orders.cpp echelon.cpp elimination.cpp factorization.cpp
                        ple.cpp row_space.cpp small_matrix.cpp solve.cpp)
target_link_libraries(test_elimination PRIVATE test_heap_watch)
bitloom_add_matrix_test(secret_matrix batch.cpp constant_time.cpp ../kernels/secret_multiply.cpp)
if(NOT BITLOOM_SANITIZE)
  bitloom_add_matrix_test(large large.cpp)
  set_tests_properties(large PROPERTIES LABELS large)
endif()
