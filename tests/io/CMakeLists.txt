bitloom_add_test(io alist.cpp files.cpp matrix_market.cpp npy.cpp pbm.cpp round_trip.cpp samples.cpp text.cpp)
# One unit, lightly optimised: the readers take longer to compile than these tests take to run.
set_target_properties(test_io PROPERTIES UNITY_BUILD ON)
if(NOT Kokkos_ENABLE_CUDA)
  target_compile_options(test_io PRIVATE -O1)
endif()
