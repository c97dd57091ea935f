add_subdirectory(cli)

# Each example checks its own result.
foreach(name IN ITEMS jump_ahead kem_batch key_exchange lights_out matrix_files)
  bitloom_add_program(example_${name} ${name}.cpp)
  add_test(NAME example_${name} COMMAND example_${name})
endforeach()
