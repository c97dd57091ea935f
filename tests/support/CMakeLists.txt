# The reference code needs neither Kokkos nor the sanitizers, and is optimised in every build type to stay quick.
bitloom_add_host_library(test_reference bits.cpp frame.cpp freivalds.cpp generators.cpp oracle.cpp polynomials.cpp)
target_compile_options(test_reference PRIVATE -O3 $<$<BOOL:${BITLOOM_MARCH}>:-march=${BITLOOM_MARCH}>)
target_compile_options(test_reference PRIVATE ${eigen_product_options})
target_include_directories(test_reference PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(test_reference PRIVATE Eigen3::Eigen)

# It replaces the host's operator new, and without Kokkos it stays away from nvcc.
add_library(test_heap_watch OBJECT heap_watch.cpp)
target_compile_features(test_heap_watch PRIVATE cxx_std_20)

# Like bitloom_add_test, with the oracle. The sources form one unit, since each unit instantiates every kernel again.
function(bitloom_add_matrix_test name)
  bitloom_add_test(${name} ${ARGN})
  target_link_libraries(test_${name} PRIVATE test_reference)
  set_target_properties(test_${name} PROPERTIES UNITY_BUILD ON)
endfunction()
