// Whether a circulant block has an inverse, by Euclid's algorithm on the host.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <utility>

#include <bitloom/core/secret.hpp>
#include <bitloom/core/word.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::mdpc {

/// The highest set bit, given that none is above `bound`; -1 if there is none.
inline Index degree_within(std::span<const Word> polynomial, Index bound) {
  for (Index word = bound / word_bits; word >= 0; --word) {
    if (polynomial[word] != 0) return (word + 1) * word_bits - 1 - std::countl_zero(polynomial[word]);
  }
  return -1;
}

/// sum += term x^shift. Both have a word to spare above their degrees.
inline void add_shifted(Word* sum, const Word* term, Index term_degree, Index shift) {
  Word* target = sum + shift / word_bits;
  const Index up = shift % word_bits;
  const Index last = term_degree / word_bits + 1;
  target[0] ^= term[0] << up;
  for (Index word = 1; word <= last; ++word) target[word] ^= term[word] << up | term[word - 1] >> 1 >> (63 - up);
}

/// Whether the polynomial with ones at `support` is coprime to x^size - 1.
inline bool is_invertible(std::span<const std::uint32_t> support, Index size) {
  // x^2m - 1 is the square of x^m - 1, so the odd part of the size gives the same irreducible factors.
  while (size % 2 == 0) size /= 2;
  SecretVector<Word> a(size / word_bits + 2);
  SecretVector<Word> b(a.size());
  for (const Index power : {Index{0}, size}) a[power / word_bits] ^= bit_of(power);
  for (const Index power : support) b[power % size / word_bits] ^= bit_of(power % size);

  Index a_degree = size;
  Index b_degree = degree_within(b, size);
  while (b_degree > 0) {
    while (a_degree >= b_degree) {
      add_shifted(a.data(), b.data(), b_degree, a_degree - b_degree);
      a_degree = degree_within(a, a_degree);
    }
    std::swap(a, b);
    std::swap(a_degree, b_degree);
  }
  return b_degree == 0;
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::mdpc
