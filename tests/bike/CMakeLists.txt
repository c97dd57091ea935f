bitloom_add_matrix_test(bike batches.cpp decoder.cpp known_answers.cpp refusals.cpp single.cpp threads.cpp wiping.cpp)
target_link_libraries(test_bike PRIVATE test_heap_watch)

add_test(NAME bike_all COMMAND test_bike --no-skip "--test-case=the published digests of a hundred cases")
set_tests_properties(bike_all PROPERTIES LABELS large FAIL_REGULAR_EXPRESSION "test cases: +0 ")
