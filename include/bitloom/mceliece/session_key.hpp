// The shared secret: SHAKE256 of a tag byte, an error of n bits and the ciphertext.
#pragma once

#include <bitloom/core/bytes.hpp>
#include <bitloom/core/stack.hpp>
#include <bitloom/mceliece/shape.hpp>
#include <bitloom/symmetric/hash_items.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::mceliece {

struct HashSessionKeys {
  Shape shape;
  /// A row for each item.
  Stack errors;
  /// A word for each item; or none, if every tag is 1.
  const Word* tags;
  const Byte* ciphertexts;
  Byte* secrets;

  template <class Lane>
  KOKKOS_FUNCTION void run(Index first, Index count) const {
    ShakeLanes<Lane> shake(1 + shape.error_bytes() + shape.ciphertext_bytes(),
                           [&](int i, Index w) { return i < count ? message_word(first + i, w) : 0; });
    Word block[ShakeLanes<Lane>::block_words][width_of<Lane>];
    shake.squeeze(block);
    for (Index i = 0; i < count; ++i) {
      for (Index w = 0; w < secret_bytes / 8; ++w)
        write_word(secrets + (first + i) * secret_bytes, secret_bytes, w, block[w][i]);
    }
    wipe_on_host(block);
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION Word message_word(Index item, Index w) const {
    const Word* error = errors.row(0, item);
    if (w == 0) return (tags == nullptr ? 1 : tags[item]) | error[0] << 8;
    const Index past_error = 8 * w - 1 - shape.error_bytes();
    if (past_error <= -8) return error[w - 1] >> 56 | error[w] << 8;
    const Index size = shape.ciphertext_bytes();
    const Byte* ciphertext = ciphertexts + item * size;
    if (past_error >= 0) return read_word(ciphertext + past_error, size - past_error, 0);
    return bits_at(error, shape.n, 64 * w - 8) | read_word(ciphertext, size, 0) << -8 * past_error;
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::mceliece
