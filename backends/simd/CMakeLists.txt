# Debian's CMake package for xsimd 8.1 links to xtl, which it does not install; the headers are all that is needed.
find_path(BITLOOM_XSIMD_INCLUDE_DIR xsimd/xsimd.hpp REQUIRED)

add_library(bitloom_simd INTERFACE)
target_include_directories(bitloom_simd INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_include_directories(bitloom_simd SYSTEM INTERFACE $<BUILD_INTERFACE:${BITLOOM_XSIMD_INCLUDE_DIR}>)
target_compile_definitions(bitloom_simd INTERFACE BITLOOM_BACKEND_SIMD)
