# This unit includes no Kokkos header. tests/cli/estimate.cmake covers isd::estimate, whose exception needs them.
bitloom_add_test(analysis isd.cpp)
