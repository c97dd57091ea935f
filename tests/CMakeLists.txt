find_package(doctest REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)

set(BITLOOM_SAMPLES ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "Optional sample files; tests that need them skip without")

add_library(test_main STATIC support/main.cpp)
target_link_libraries(test_main PUBLIC bitloom_options doctest::doctest)
target_include_directories(test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

# Builds test_<name> from the sources and registers it with CTest.
function(bitloom_add_test name)
  add_executable(test_${name} ${ARGN})
  target_link_libraries(test_${name} PRIVATE test_main)
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT BITLOOM_SAMPLES=${BITLOOM_SAMPLES})
endfunction()

add_subdirectory(support)
add_subdirectory(headers)
add_subdirectory(kernels)
add_subdirectory(matrix)
add_subdirectory(symmetric)
add_subdirectory(qc_mdpc)
add_subdirectory(mceliece)
add_subdirectory(constant_time)
add_subdirectory(io)
add_subdirectory(envelope)
add_subdirectory(cli)
