bitloom_add_matrix_test(symmetric aes.cpp chacha20.cpp hashes.cpp known_answer_random.cpp messages.cpp secrets.cpp
                        sha256.cpp shake.cpp)
bitloom_add_crypto_peers(test_symmetric peers.cpp)
