# The libFuzzer targets, which docs/fuzzing.md describes. Only Clang has libFuzzer.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  return()
endif()

set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
bitloom_add_program(fuzz EXCLUDE_FROM_ALL fuzz.cpp)
target_compile_options(fuzz PRIVATE ${sanitizers} -O1 -g1)
target_link_options(fuzz PRIVATE ${sanitizers})
target_compile_definitions(fuzz PRIVATE TEST_FOLDER="${PROJECT_SOURCE_DIR}/tests/")
# The matrix kernels read no file, and instrumenting them would double the build's time.
target_compile_options(fuzz PRIVATE -UBITLOOM_BACKEND_SIMD)
