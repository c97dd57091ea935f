// Ciphers, hash functions, and the generators made from them.
#pragma once

#include <bitloom/symmetric/aes.hpp>
#include <bitloom/symmetric/chacha20.hpp>
#include <bitloom/symmetric/chacha20_poly1305.hpp>
#include <bitloom/symmetric/hashes.hpp>
#include <bitloom/symmetric/seeded_random.hpp>
#include <bitloom/symmetric/sha256.hpp>
#include <bitloom/symmetric/shake.hpp>
