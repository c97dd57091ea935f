add_subdirectory(cli)

# Each example checks its own result.
set(names cyclic_ring jump_ahead kem_batch key_exchange lights_out matrix_files own_decoder sealed_messages textbook_schemes)
if(NOT BITLOOM_SANITIZE)
  # The tests take these calls through the sanitizers in a fraction of the time.
  list(APPEND names css_logicals ldpc_generator mt19937_state own_kernel)
endif()
foreach(name IN LISTS names)
  bitloom_add_program(example_${name} ${name}.cpp)
  add_test(NAME example_${name} COMMAND example_${name})
endforeach()

# Only a client can check this one, which tests/cli/bike_server.cmake does. That also looks for a decoder among its
# symbols, and an optimiser could hide one.
bitloom_add_program(example_bike_server bike_server.cpp)
if(NOT Kokkos_ENABLE_CUDA)
  target_compile_options(example_bike_server PRIVATE -O0)
endif()
