// The simple parts of the specification, a bit at a time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "bike/facts.hpp"
#include "kem/items.hpp"
#include "support/oracle.hpp"
#include "support/polynomials.hpp"

namespace bitloom::test::reference {

/// The first 32 bytes of SHA3-384.
inline Bytes hash32(Bytes input, const Bytes& more) {
  constexpr std::size_t rate = 104;
  append(input, more);
  input.push_back(0x06);
  input.resize((input.size() + rate - 1) / rate * rate);
  input.back() |= 0x80;
  detail::keccak::State<Word> state{};
  for (std::size_t i = 0; i < input.size(); ++i) {
    state[i % rate / 8] ^= Word{input[i]} << i % 8 * 8;
    if (i % rate == rate - 1) detail::keccak::permute<Word>(state);
  }
  Bytes digest(32);
  for (std::size_t i = 0; i < digest.size(); ++i) digest[i] = static_cast<std::uint8_t>(state[i / 8] >> i % 8 * 8);
  return digest;
}

inline Bytes packed(const Bits& polynomial) {
  Bytes bytes((polynomial.cols() + 7) / 8);
  for (const Index one : ones_in(polynomial)) flip(bytes, one);
  return bytes;
}

struct ErrorPair {
  Bits e0;
  Bits e1;

  Bytes digest() const { return hash32(packed(e0), packed(e1)); }
};

/// The function H, with any weight.
inline ErrorPair error_of(const LevelFacts& level, const Bytes& message, Index weight) {
  SeededRandom stream(message);
  ErrorPair error{{1, level.r}, {1, level.r}};
  Indices taken;
  for (Index slot = weight - 1; slot >= 0; --slot) {
    const Bytes bytes = drawn_from(stream, 4);
    const Index number = bytes[0] | Index{bytes[1]} << 8 | Index{bytes[2]} << 16 | Index{bytes[3]} << 24;
    const Index candidate = slot + (number * (2 * level.r - slot) >> 32);
    taken.push_back(std::count(taken.begin(), taken.end(), candidate) == 0 ? candidate : slot);
    (taken.back() < level.r ? error.e0 : error.e1).flip(0, taken.back() % level.r);
  }
  return error;
}

/// What a sender makes of a message and an error, whether or not they belong together.
inline Sent encapsulated(const LevelFacts& level, const Keys& keys, const Bytes& message, const ErrorPair& error) {
  const Bits key =
      tabulate(1, level.r, [&](Index /*row*/, Index j) { return (keys.public_key[j / 8] >> j % 8 & 1) != 0; });
  Bytes ciphertext = packed(oracle::sum(error.e0, oracle::cyclic_product(key, error.e1)));
  const Bytes mask = error.digest();
  for (std::size_t i = 0; i < mask.size(); ++i) ciphertext.push_back(message[i] ^ mask[i]);
  return {ciphertext, hash32(message, ciphertext)};
}

/// A ciphertext with the secret of its implicit rejection.
inline Sent rejected(const Keys& keys, const Bytes& ciphertext) {
  return {ciphertext, hash32({keys.secret_key.end() - 32, keys.secret_key.end()}, ciphertext)};
}

inline Sent tampered(const Keys& keys, Bytes ciphertext, Index bit) {
  flip(ciphertext, bit);
  return rejected(keys, ciphertext);
}

}  // namespace bitloom::test::reference
