# It replaces the host's operator new, and without Kokkos it stays away from nvcc.
add_library(test_heap_watch OBJECT heap_watch.cpp)
target_compile_features(test_heap_watch PRIVATE cxx_std_20)

bitloom_add_test(envelope key_file.cpp)
target_link_libraries(test_envelope PRIVATE test_heap_watch test_reference)
target_compile_definitions(test_envelope PRIVATE VERSION_1_SAMPLE="${CMAKE_CURRENT_SOURCE_DIR}/version-1.sec")
