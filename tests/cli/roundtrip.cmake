include(${CMAKE_CURRENT_LIST_DIR}/harness.cmake)

bitloom(roundtrip qc-mdpc --blocks 2 --block-size 600 --weight 30 --errors 6 --dense --seed 1
        MATCHES "study only.*recovered: yes")

string(REPEAT "message " 40 message)
given_file(message.txt "${message}")
bitloom(roundtrip qc-mdpc -n 3 -p 500 -w 45 -t 4 -s 1 --message - --json STDIN message.txt)
expect_json(ON recovered)
expect_json(320 file_bytes)
expect_json(3 messages)

bitloom(roundtrip qc-mdpc -n 2 -p 600 -w 30 -t 300 -s 1 --json STATUS 1 SAYS "decryption failed")
expect_json(OFF recovered)

bitloom(roundtrip qc-mdpc -n 1 -p 600 -w 30 -t 6 STATUS 2 SAYS "at least 2 blocks")
bitloom(roundtrip qc-mdpc -n 2 -p 600 -w 30 STATUS 2 SAYS "--errors is required")
bitloom(roundtrip qc-mdpc -n 2 -p 600 -w 30 -t 6 --message absent.txt STATUS 2 SAYS "cannot read absent.txt")

bitloom(demo --size 300 --json MATCHES "study only")
expect_json(ON inverse product_is_identity)
expect_json(ON qc_mdpc recovered)
expect_json(ON key_exchange secrets_agree)
