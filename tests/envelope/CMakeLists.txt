bitloom_add_matrix_test(envelope encryption.cpp hybrid.cpp key_file.cpp qc_mdpc_keys.cpp)
target_link_libraries(test_envelope PRIVATE test_heap_watch)
target_compile_definitions(test_envelope PRIVATE KEY_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/")
