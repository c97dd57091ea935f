// The numbers of a Classic McEliece parameter set. Only m is a template argument in the code that uses them, so that
// ten sets cost two instantiations.
#pragma once

#include <bitloom/core/bytes.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::mceliece {

inline constexpr Index seed_bytes = 32;
inline constexpr Index secret_bytes = 32;

struct Shape {
  int m;
  int n;
  int t;
  /// The terms of F(y) below y^t whose coefficient is 1, as a bit for each. Without a constant one, that term is z.
  Word ring_tail;
  bool semi_systematic;

  KOKKOS_FUNCTION constexpr Index q() const { return Index{1} << m; }
  KOKKOS_FUNCTION constexpr Index rows() const { return Index{m} * t; }
  KOKKOS_FUNCTION constexpr Index key_cols() const { return n - rows(); }
  KOKKOS_FUNCTION constexpr Index error_bytes() const { return n / 8; }
  KOKKOS_FUNCTION constexpr Index ciphertext_bytes() const { return ceil_div(rows(), 8); }
  KOKKOS_FUNCTION constexpr Index key_row_bytes() const { return ceil_div(key_cols(), 8); }
  KOKKOS_FUNCTION constexpr Index public_key_bytes() const { return rows() * key_row_bytes(); }

  /// The secret key is the seed, then these parts, which start at these bytes.
  KOKKOS_FUNCTION static constexpr Index pivots_at() { return seed_bytes; }
  KOKKOS_FUNCTION static constexpr Index polynomial_at() { return pivots_at() + 8; }
  KOKKOS_FUNCTION constexpr Index switches_at() const { return polynomial_at() + Index{2} * t; }
  KOKKOS_FUNCTION constexpr Index rejection_at() const { return switches_at() + (2 * m - 1) * q() / 16; }
  KOKKOS_FUNCTION constexpr Index secret_key_bytes() const { return rejection_at() + error_bytes(); }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::mceliece
