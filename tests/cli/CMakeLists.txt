if(NOT TARGET bitloom_program)
  return()
endif()

foreach(script IN ITEMS limits matrix outputs roundtrip samples usage)
  add_test(NAME cli_${script}
           COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:bitloom_program> -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/${script}
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/${script}.cmake)
endforeach()
set_tests_properties(cli_samples PROPERTIES ENVIRONMENT BITLOOM_SAMPLES=${BITLOOM_SAMPLES}
                                            SKIP_REGULAR_EXPRESSION "no sample files")
