# The headers here hold the checks that the KEMs share. This is just those with threads, for ThreadSanitizer.
add_executable(test_threads EXCLUDE_FROM_ALL ../bike/threads.cpp ../mceliece/threads.cpp ../support/bits.cpp)
target_link_libraries(test_threads PRIVATE test_main)
set_target_properties(test_threads PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD ON)
