// Textbook QC-MDPC McEliece (Misoczki, Tillich, Sendrier and Barreto, 2013). docs/qc-mdpc.md is the guide.
//
// FOR STUDY AND BENCHMARKS ONLY; protect data with a KEM. The scheme is neither IND-CPA nor IND-CCA: a ciphertext
// starts with the message itself, at most t bits of it inverted, and can be altered predictably. Whoever sees which
// ciphertexts fail to decode, or how long decoding takes, can recover the key. Nothing here runs in constant time.
#pragma once

#include <bitloom/core/entropy.hpp>
#include <bitloom/qc_mdpc/dense.hpp>
#include <bitloom/qc_mdpc/names.hpp>
#include <bitloom/qc_mdpc/parameters.hpp>
#include <bitloom/qc_mdpc/scheme.hpp>
#include <bitloom/symmetric/seeded_random.hpp>
