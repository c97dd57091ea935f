# How our own programs, tests and benchmarks are compiled. None of this reaches a project that uses bitloom.
set(BITLOOM_MARCH native CACHE STRING "The -march value for our own programs; empty for the compiler's default")
set(BITLOOM_SANITIZE "" CACHE STRING "The -fsanitize value for our own programs, such as address,undefined")
option(BITLOOM_WERROR "Treat warnings in our own programs as errors" OFF)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_library(bitloom_options INTERFACE)
target_link_libraries(bitloom_options INTERFACE bitloom::bitloom)
target_compile_options(bitloom_options INTERFACE -Wall -Wextra -Wshadow)
if(BITLOOM_MARCH)
  target_compile_options(bitloom_options INTERFACE -march=${BITLOOM_MARCH})
endif()
if(BITLOOM_WERROR)
  target_compile_options(bitloom_options INTERFACE -Werror)
endif()
if(Kokkos_ENABLE_CUDA)
  # nvcc only warns about a host-only call in device code, and then compiles the kernel to nothing.
  target_compile_options(bitloom_options INTERFACE --Werror=all-warnings)
endif()
if(BITLOOM_SANITIZE)
  target_compile_options(bitloom_options INTERFACE -fsanitize=${BITLOOM_SANITIZE} -fno-sanitize-recover=all)
  target_link_options(bitloom_options INTERFACE -fsanitize=${BITLOOM_SANITIZE})
endif()

function(bitloom_add_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE bitloom_options)
endfunction()
