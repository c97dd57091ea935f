bitloom_add_matrix_test(symmetric aes.cpp known_answer_random.cpp secrets.cpp sha256.cpp shake.cpp)
