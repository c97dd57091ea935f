# The installed package and its archive. Both can be moved, and hold nothing of this machine but the program.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/bitloom)

install(DIRECTORY include/bitloom backends/simd/bitloom backends/hip/bitloom backends/cuda/bitloom TYPE INCLUDE)
install(TARGETS bitloom bitloom_simd bitloom_hip bitloom_cuda EXPORT bitloom)
install(EXPORT bitloom FILE bitloomTargets.cmake NAMESPACE bitloom:: DESTINATION ${package_folder})
# A program written against one release works with every later one.
write_basic_package_version_file(bitloomConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES cmake/bitloomConfig.cmake cmake/Backends.cmake cmake/Dependencies.cmake cmake/ProvideKokkos.cmake
              cmake/kokkos-requirements.txt cmake/kokkos_cuda13.hpp ${PROJECT_BINARY_DIR}/bitloomConfigVersion.cmake
        DESTINATION ${package_folder})
install(FILES LICENSE README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/bitloom)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/bitloom)
if(TARGET bitloom_program)
  install(TARGETS bitloom_program)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  if(TARGET bitloom_program AND BITLOOM_MARCH MATCHES "native")
    set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_BINARY_DIR}/RefusePackage.cmake)
    file(WRITE ${CPACK_PROJECT_CONFIG_FILE} [[message(FATAL_ERROR "This program is built with -march=native, so it may \
run on no other machine. Package the preset avx2 or avx512, or set BITLOOM_MARCH.")]])
  endif()
  include(CPack)
endif()
