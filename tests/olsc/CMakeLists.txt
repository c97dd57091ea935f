bitloom_add_matrix_test(olsc code.cpp keys.cpp scheme.cpp)
target_compile_definitions(test_olsc PRIVATE BITLOOM_OLSC_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}")
