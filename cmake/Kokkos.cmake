# Finds Kokkos, unless the enclosing project already has.
if(NOT TARGET Kokkos::kokkos)
  find_package(Kokkos QUIET)
  if(NOT Kokkos_FOUND OR Kokkos_VERSION VERSION_LESS 4.5)
    message(FATAL_ERROR "bitloom needs Kokkos 4.5 or later. Pass -DKokkos_ROOT=<its install prefix>, "
                        "or run ./bootstrap build, which provides one. See docs/install.md.")
  endif()
endif()

if(Kokkos_ENABLE_CUDA AND Kokkos_VERSION VERSION_LESS 4.7.1)
  set_property(TARGET Kokkos::kokkos APPEND PROPERTY
               INTERFACE_COMPILE_OPTIONS "SHELL:-include ${CMAKE_CURRENT_LIST_DIR}/kokkos_cuda13.hpp")
endif()
