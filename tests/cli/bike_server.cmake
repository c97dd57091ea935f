# SERVER is the example that only encapsulates, and the program is its client.
include(${CMAKE_CURRENT_LIST_DIR}/harness.cmake)

bitloom(keygen --scheme BIKE-L1 --public client.pub --secret client.sec)
execute_process(COMMAND ${SERVER} ${FOLDER}/client.pub OUTPUT_FILE ${FOLDER}/reply.bin ERROR_VARIABLE secret
                COMMAND_ERROR_IS_FATAL ANY)
bitloom(decaps --secret client.sec --ciphertext reply.bin PRINTS "${secret}")

function(expect_symbol binary name expected)
  execute_process(COMMAND ${NM} --demangle ${binary} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
  set(state absent)
  if(symbols MATCHES "${name}")
    set(state present)
  endif()
  expect_equal("${name} in ${binary}" ${state} ${expected})
endfunction()

# The program decapsulates, so it shows that each name would be found.
expect_symbol(${SERVER} bike::EncapsulationJob present)
foreach(name IN ITEMS bike::Decoder bike::DecapsulationJob bike::KeygenJob)
  expect_symbol(${PROGRAM} ${name} present)
  expect_symbol(${SERVER} ${name} absent)
endforeach()

set(PROGRAM ${SERVER})
bitloom(client.sec STATUS 1 PRINTS "" SAYS "secret key, but a BIKE-L1 public key is needed")
bitloom(client.pub REDIRECT ">/dev/full" STATUS 1 SAYS "^cannot write the ciphertext\n$")
