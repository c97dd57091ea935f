# Chooses the back ends where bitloom is used, so that one installed package serves a Kokkos for any device.
option(BITLOOM_CUDA_SM90A "Compile for sm_90a where Kokkos asks for sm_90" ${bitloom_IS_TOP_LEVEL})

# Adds to a property of bitloom, in a way that is not exported.
function(bitloom_append property)
  get_target_property(library bitloom::bitloom ALIASED_TARGET)
  if(NOT library)
    set(library bitloom::bitloom)
  endif()
  foreach(value IN LISTS ARGN)
    set_property(TARGET ${library} APPEND PROPERTY INTERFACE_${property} "$<BUILD_INTERFACE:${value}>")
  endforeach()
endfunction()

# Puts a back end of your own before bitloom's, for everything that links to bitloom::bitloom. `header` is the full
# path of the file that specialises Kernel for the type `tag`. docs/back-ends.md explains it.
function(bitloom_add_backend header tag)
  get_property(added GLOBAL PROPERTY BITLOOM_EXTRA_BACKEND)
  if(added AND NOT added STREQUAL tag)
    message(FATAL_ERROR "bitloom takes one back end of yours, and has ${added}. Give that tag the kernels of ${tag} too.")
  endif()
  set_property(GLOBAL PROPERTY BITLOOM_EXTRA_BACKEND ${tag})
  bitloom_append(COMPILE_DEFINITIONS "BITLOOM_EXTRA_BACKEND_HEADER=\"${header}\"" BITLOOM_EXTRA_BACKEND=${tag})
endfunction()

if(BITLOOM_BACKEND_SIMD)
  bitloom_append(LINK_LIBRARIES bitloom::simd)
  bitloom_append(INCLUDE_DIRECTORIES ${BITLOOM_XSIMD_INCLUDE_DIR})
  bitloom_append(SYSTEM_INCLUDE_DIRECTORIES ${BITLOOM_XSIMD_INCLUDE_DIR})
endif()
if(BITLOOM_BACKEND_HIP AND (Kokkos_ENABLE_HIP OR Kokkos_ENABLE_CUDA))
  bitloom_append(LINK_LIBRARIES bitloom::hip)
  if(BITLOOM_BACKEND_CUDA AND Kokkos_ENABLE_CUDA)
    bitloom_append(LINK_LIBRARIES bitloom::cuda)
  endif()
endif()

if(Kokkos_ENABLE_CUDA AND Kokkos_VERSION VERSION_LESS 4.7.1)
  bitloom_append(COMPILE_OPTIONS "SHELL:-include \"${CMAKE_CURRENT_LIST_DIR}/kokkos_cuda13.hpp\"")
endif()

if(Kokkos_ENABLE_HIP)
  # Device code can call std::memcpy only if this comes before <cstring>.
  bitloom_append(COMPILE_OPTIONS "SHELL:-include hip/hip_runtime.h")
endif()

# wgmma needs the target sm_90a. Kokkos passes -arch=sm_90 and its wrapper refuses a second architecture, so the flag
# is replaced where Kokkos keeps it. Without it the kernels fall back to mma.sync.
if(Kokkos_ENABLE_CUDA AND BITLOOM_CUDA_SM90A AND TARGET Kokkos::kokkoscore)
  get_target_property(bitloom_options Kokkos::kokkoscore INTERFACE_COMPILE_OPTIONS)
  string(REGEX REPLACE "-arch=sm_90a?" "-gencode=arch=compute_90a$<COMMA>code=sm_90a" bitloom_options "${bitloom_options}")
  set_target_properties(Kokkos::kokkoscore PROPERTIES INTERFACE_COMPILE_OPTIONS "${bitloom_options}")
endif()
