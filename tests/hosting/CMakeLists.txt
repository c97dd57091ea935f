# How bitloom behaves inside an application. This unit calls every scheme, so CI compiles it for each kind of GPU.
bitloom_add_program(test_hosting hosting.cpp)
target_link_libraries(test_hosting PRIVATE test_doctest test_reference)
if(NOT Kokkos_ENABLE_CUDA AND NOT Kokkos_ENABLE_HIP)
  target_compile_options(test_hosting PRIVATE -O0)
endif()
add_test(NAME hosting COMMAND test_hosting)

bitloom_add_program(test_conformance conformance.cpp)
target_link_libraries(test_conformance PRIVATE test_main test_reference)
target_compile_definitions(test_conformance PRIVATE BITLOOM_EXTRA_BACKEND=faulty::Backend
                                                    BITLOOM_EXTRA_BACKEND_HEADER="hosting/faulty_backend.hpp")
add_test(NAME conformance COMMAND test_conformance)
