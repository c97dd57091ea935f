add_library(bitloom_cuda INTERFACE)
target_include_directories(bitloom_cuda INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_definitions(bitloom_cuda INTERFACE BITLOOM_BACKEND_CUDA)

# wgmma needs the target sm_90a. Kokkos passes -arch=sm_90 and its wrapper refuses a second architecture, so the flag
# is replaced where Kokkos keeps it. Without it the kernels fall back to mma.sync.
option(BITLOOM_CUDA_SM90A "Compile for sm_90a where Kokkos asks for sm_90" ${PROJECT_IS_TOP_LEVEL})
if(BITLOOM_CUDA_SM90A AND TARGET Kokkos::kokkoscore)
  get_target_property(options Kokkos::kokkoscore INTERFACE_COMPILE_OPTIONS)
  string(REGEX REPLACE "-arch=sm_90a?" "-gencode=arch=compute_90a$<COMMA>code=sm_90a" options "${options}")
  set_target_properties(Kokkos::kokkoscore PROPERTIES INTERFACE_COMPILE_OPTIONS "${options}")
endif()
