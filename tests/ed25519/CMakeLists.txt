bitloom_add_matrix_test(ed25519 batches.cpp field.cpp known_answers.cpp)
bitloom_add_crypto_peers(test_ed25519 peers.cpp)
