// The numbers of a BIKE level. They are run-time values, so that the three levels share their code.
#pragma once

#include <bitloom/core/word.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::bike {

inline constexpr Index secret_bytes = 32;
inline constexpr int secret_words = 4;
/// What key generation and encapsulation each draw.
inline constexpr int drawn_words = 8;

/// The sampler has room for this many positions.
inline constexpr unsigned most_slots = 272;

struct Shape {
  Index r;
  /// The ones in a block of the key, and in an error.
  Index d;
  Index t;
  /// The decoder's threshold is (slope S + intercept) >> 32, which equals the specification's quotient for every S.
  Word slope;
  Word intercept;

  KOKKOS_FUNCTION constexpr Index block_bytes() const { return ceil_div(r, 8); }
  KOKKOS_FUNCTION constexpr Index ciphertext_bytes() const { return block_bytes() + secret_bytes; }

  /// The secret key is the positions of h0 and h1, four bytes each; then h0, h1 and the public key; then sigma.
  KOKKOS_FUNCTION constexpr Index block_at(Index block) const { return 8 * d + block * block_bytes(); }
  KOKKOS_FUNCTION constexpr Index secret_key_bytes() const { return block_at(3) + secret_bytes; }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::bike
