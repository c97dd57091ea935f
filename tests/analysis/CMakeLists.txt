# This unit includes no Kokkos header. tests/cli/estimate.cmake covers isd::estimate, whose exception needs them.
bitloom_add_test(analysis isd.cpp)

bitloom_add_matrix_test(dfr campaigns.cpp checkpoints.cpp decoders.cpp published.cpp ranks.cpp statistics.cpp)
target_link_libraries(test_dfr PRIVATE bitloom_campaigns)
target_include_directories(test_dfr PRIVATE ${PROJECT_SOURCE_DIR}/examples)
target_compile_definitions(test_dfr PRIVATE BITLOOM_TEST_FILES="${CMAKE_CURRENT_SOURCE_DIR}")

add_test(NAME dfr_published COMMAND test_dfr --no-skip "--test-case=the cheap rows*")
set_tests_properties(dfr_published PROPERTIES LABELS large FAIL_REGULAR_EXPRESSION "test cases: +0 ")

if(BITLOOM_MPIEXEC)
  add_test(NAME dfr_ranks COMMAND ${BITLOOM_MPIEXEC} 3 $<TARGET_FILE:test_dfr> --no-skip "--test-case=three ranks*")
  set_tests_properties(dfr_ranks PROPERTIES ENVIRONMENT "${BITLOOM_MPI_ENVIRONMENT};OMP_NUM_THREADS=1" TIMEOUT 300
                                            FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endif()
