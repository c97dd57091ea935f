# Finds Kokkos, unless the enclosing project already has.
set(BITLOOM_PROVIDE_KOKKOS "" CACHE STRING "Where no Kokkos is installed, build one under .deps for: cpu or cuda")

if(NOT TARGET Kokkos::kokkos)
  cmake_path(IS_PREFIX PROJECT_SOURCE_DIR "${Kokkos_DIR}" provided_earlier)
  if(BITLOOM_PROVIDE_KOKKOS AND provided_earlier)
    # It may have been built for another device than the one asked for now.
    unset(Kokkos_DIR CACHE)
  endif()
  # A request for one major version does not match the other.
  find_package(Kokkos 4.5 QUIET)
  if(NOT Kokkos_FOUND)
    find_package(Kokkos 5 QUIET)
  endif()
  if(NOT Kokkos_FOUND AND BITLOOM_PROVIDE_KOKKOS)
    include(${CMAKE_CURRENT_LIST_DIR}/ProvideKokkos.cmake)
    bitloom_provide_kokkos(${BITLOOM_PROVIDE_KOKKOS} kokkos_prefix)
    find_package(Kokkos REQUIRED PATHS ${kokkos_prefix} NO_DEFAULT_PATH)
  endif()
  if(NOT Kokkos_FOUND)
    message(FATAL_ERROR "bitloom needs Kokkos 4.5 or later. Pass -DKokkos_ROOT=<its install prefix>, "
                        "or -DBITLOOM_PROVIDE_KOKKOS=cpu to have one built. See docs/install.md.")
  endif()
  if(BITLOOM_PROVIDE_KOKKOS STREQUAL "cuda" AND NOT Kokkos_ENABLE_CUDA)
    message(WARNING "The Kokkos installed in ${Kokkos_DIR} has no CUDA, so bitloom will not use the GPU.")
  endif()
endif()

if(Kokkos_ENABLE_CUDA AND Kokkos_VERSION VERSION_LESS 4.7.1)
  set_property(TARGET Kokkos::kokkos APPEND PROPERTY
               INTERFACE_COMPILE_OPTIONS "SHELL:-include \"${CMAKE_CURRENT_LIST_DIR}/kokkos_cuda13.hpp\"")
endif()
