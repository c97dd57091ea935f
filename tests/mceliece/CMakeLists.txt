bitloom_add_matrix_test(mceliece batches.cpp known_answers.cpp refusals.cpp single.cpp threads.cpp wiping.cpp)

add_test(NAME mceliece_all COMMAND test_mceliece --no-skip "--test-case=the published digests of ten cases")
set_tests_properties(mceliece_all PROPERTIES LABELS large FAIL_REGULAR_EXPRESSION "test cases: +0 ")
