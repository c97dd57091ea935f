include(${CMAKE_CURRENT_LIST_DIR}/harness.cmake)

bitloom(roundtrip qc-mdpc --blocks 2 --block-size 600 --weight 30 --errors 6 --dense --seed 1
        MATCHES "study only.*dumer: .*from above.*recovered: yes")

# Sets `digest` to that of the ciphertexts of a run that must take `route`.
function(run_route route)
  bitloom(roundtrip qc-mdpc ${ARGN} --json)
  expect_json(${route} route)
  expect_json(ON recovered)
  string(JSON digest GET "${output}" ciphertexts_sha256)
  set(digest ${digest} PARENT_SCOPE)
endfunction()

# The seed alone decides the ciphertexts: not the route, the space, or how the parameters are written.
run_route(polynomial -n 3 -p 3593 -w 153 -t 53 --seed 1)
set(first ${digest})
find_spaces()
foreach(space IN LISTS spaces)
  run_route(polynomial --scheme qc-mdpc-80-3 --seed 1 --space ${space})
  expect_equal("the digest by polynomials" ${digest} ${first})
  run_route(dense --scheme QC-MDPC-3-3593-153-53 --dense --seed 1 --space ${space})
  expect_equal("the digest by dense matrices" ${digest} ${first})
endforeach()
run_route(polynomial --scheme QC-MDPC-80-3 --seed 2)
if(digest STREQUAL first)
  message(SEND_ERROR "two seeds gave one ciphertext")
endif()

string(REPEAT "message " 40 message)
given_file(message.txt "${message}")
bitloom(roundtrip qc-mdpc -n 3 -p 500 -w 45 -t 4 -s 1 --message - --json STDIN message.txt)
expect_json(ON recovered)
expect_json(320 file_bytes)
expect_json(3 messages)

foreach(route IN ITEMS "" --dense)
  bitloom(roundtrip qc-mdpc -n 2 -p 600 -w 30 -t 300 -s 1 ${route} --json STATUS 1 SAYS "decryption failed")
  expect_json(OFF recovered)
endforeach()

# Parameters that have no estimate still run.
bitloom(roundtrip qc-mdpc -n 2 -p 600 -w 30 -t 601 -s 1 STATUS 1 MATCHES "estimate:\n  none: [^\n]*1\\.\\.600")

bitloom(roundtrip qc-mdpc -n 1 -p 600 -w 30 -t 6 STATUS 2 SAYS "at least 2 blocks")
bitloom(roundtrip qc-mdpc -n 2 -p 600 -w 30 STATUS 2 SAYS "--errors is required")
bitloom(roundtrip qc-mdpc STATUS 2 SAYS "parameters are missing\nhint: .*--scheme")
bitloom(roundtrip qc-mdpc --scheme QC-MDPC-80-2 -t 0 STATUS 2 SAYS "--errors cannot be given with --scheme")
bitloom(roundtrip qc-mdpc --scheme BIKE-L1 STATUS 2 SAYS "'BIKE-L1' names no QC-MDPC parameters")
bitloom(roundtrip qc-mdpc -n 2 -p 600 -w 30 -t 6 --message absent.txt STATUS 2 SAYS "cannot read absent.txt")

bitloom(demo --size 300 --json MATCHES "study only")
expect_json(ON inverse product_is_identity)
expect_json(ON qc_mdpc recovered)
expect_json(dense qc_mdpc route)
expect_between(95.7 95.8 qc_mdpc estimate bits dumer)
expect_json(ON olsc recovered)
expect_json(ON mceliece_exchange secrets_agree)
expect_json(BIKE-L1 bike_exchange scheme)
expect_json(ON bike_exchange secrets_agree)
