if(NOT TARGET bitloom_program)
  return()
endif()

foreach(script IN ITEMS bike bike_server dfr dfr_checkpoints encryption estimate exchange kat keygen limits matrix olsc
                        outputs roundtrip samples signatures usage)
  add_test(NAME cli_${script}
           COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:bitloom_program> -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/${script}
                   -DSERVER=$<TARGET_FILE:example_bike_server> -DNM=${CMAKE_NM}
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/${script}.cmake)
endforeach()
if(BITLOOM_MPIEXEC)
  add_test(NAME cli_dfr_ranks
           COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:bitloom_program> -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/dfr_ranks
                   "-DMPIEXEC=${BITLOOM_MPIEXEC}" -P ${CMAKE_CURRENT_SOURCE_DIR}/dfr_ranks.cmake)
  set_tests_properties(cli_dfr_ranks PROPERTIES ENVIRONMENT "${BITLOOM_MPI_ENVIRONMENT}" TIMEOUT 300)
endif()
set_tests_properties(cli_samples PROPERTIES ENVIRONMENT BITLOOM_SAMPLES=${BITLOOM_SAMPLES}
                                            SKIP_REGULAR_EXPRESSION "no sample files")

bitloom_add_test(cli_kem_calls kem_calls.cpp)
target_include_directories(test_cli_kem_calls PRIVATE ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(test_cli_kem_calls PRIVATE test_reference)
if(NOT Kokkos_ENABLE_CUDA)
  target_compile_options(test_cli_kem_calls PRIVATE -O1)
endif()
