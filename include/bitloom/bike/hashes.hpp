// The hashes L and K: the first 32 bytes of SHA3-384.
#pragma once

#include <bitloom/algebra/polynomial_rows.hpp>
#include <bitloom/bike/sampler.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::bike {

/// Calls take(message, index, word) for the result of each of `count` messages.
template <class Lane, class WordAt, class Take>
KOKKOS_FUNCTION void hash32(Index count, Index bytes, const WordAt& word_at, const Take& take) {
  Word block[Sha3Lanes<Lane>::block_words][width_of<Lane>];
  Sha3Lanes<Lane>(bytes, [&](int i, Index w) { return i < count ? word_at(i, w) : 0; }).squeeze(block);
  for (Index i = 0; i < count; ++i) {
    for (Index w = 0; w < secret_words; ++w) take(i, w, block[w][i]);
  }
  wipe_on_host(block);
}

/// target = source + L(e0, e1), which both hides a message and recovers it.
struct MaskByError {
  Polynomials e0;
  Polynomials e1;
  ByteField source;
  ByteField target;

  template <class Lane>
  KOKKOS_FUNCTION void run(Index first, Index count) const {
    const Index half_bytes = ceil_div(e0.size, 8);
    const auto word_at = [&](Index i, Index w) {
      const Index past = 8 * w - half_bytes;
      if (past >= 0) return load_shifted<Word>(e1[first + i] + (past >> 3), 8 * (past & 7));
      return past <= -8 ? e0[first + i][w] : e0[first + i][w] | e1[first + i][0] << -8 * past;
    };
    hash32<Lane>(count, 2 * half_bytes, word_at, [&](Index i, Index w, Word mask) {
      write_word(target[first + i], secret_bytes, w, read_word(source[first + i], secret_bytes, w) ^ mask);
    });
  }
};

/// secret = K(the draw's seed, ciphertext).
struct HashSecret {
  const Draw* draws;
  ByteField ciphertexts;
  Byte* secrets;

  template <class Lane>
  KOKKOS_FUNCTION void run(Index first, Index count) const {
    const auto word_at = [&](Index i, Index w) {
      if (w < secret_words) return draws[first + i].seed[w];
      return read_word(ciphertexts[first + i], ciphertexts.bytes, w - secret_words);
    };
    hash32<Lane>(count, secret_bytes + ciphertexts.bytes, word_at, [&](Index i, Index w, Word word) {
      write_word(secrets + (first + i) * secret_bytes, secret_bytes, w, word);
    });
  }
};

inline ByteField messages_in(Draw* draws) { return {reinterpret_cast<Byte*>(draws), secret_bytes, sizeof(Draw)}; }

/// The two parts of each ciphertext, and the whole.
struct CiphertextFields {
  CiphertextFields(const Shape& shape, Byte* start)
      : whole{start, shape.ciphertext_bytes(), shape.ciphertext_bytes()},
        c0{start, shape.block_bytes(), whole.bytes},
        c1{start + c0.bytes, secret_bytes, whole.bytes} {}

  ByteField whole;
  ByteField c0;
  ByteField c1;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::bike
