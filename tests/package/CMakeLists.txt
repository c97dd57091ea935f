# Each way in which another project can get bitloom. `.ci/run package` runs these from a portable build.
if(NOT BITLOOM_INSTALL OR NOT TARGET bitloom_program OR CMAKE_CROSSCOMPILING OR BITLOOM_SANITIZE)
  return()
endif()

foreach(route IN ITEMS install archive subdirectory fetch own_backend refusals)
  add_test(NAME package_${route} CONFIGURATIONS package
           COMMAND ${CMAKE_COMMAND} -DROUTE=${route} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
                   -DCOMPILER=${CMAKE_CXX_COMPILER} -DKokkos_DIR=${Kokkos_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/routes.cmake)
endforeach()
