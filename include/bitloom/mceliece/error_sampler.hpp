// FixedWeight: an error of weight t from random bytes. Only whether a candidate is too large, and whether a try has a
// repeat, become public; the positions steer no address.
#pragma once

#include <cstdint>

#include <bitloom/algebra/field.hpp>
#include <bitloom/core/secret.hpp>
#include <bitloom/mceliece/shape.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::mceliece {

template <int m>
class ErrorSampler {
 public:
  /// Each candidate takes two bytes.
  KOKKOS_FUNCTION static constexpr int candidates_per_try(const Shape& shape) {
    return shape.n == shape.q() ? shape.t : 2 * shape.t;
  }

  ErrorSampler() = default;
  ErrorSampler(const ErrorSampler&) = delete;
  ErrorSampler& operator=(const ErrorSampler&) = delete;
  KOKKOS_FUNCTION ~ErrorSampler() { wipe_on_host(positions_); }

  KOKKOS_FUNCTION bool done() const { return done_; }

  /// Takes `count` candidates, or fewer once it is done, from words that lie `spacing` apart. A try may span calls.
  KOKKOS_FUNCTION void take(const Shape& shape, int count, const Word* words, Index spacing) {
    for (int first = 0; first < count && !done_;) {
      const int end = static_cast<int>(smaller(count, first + candidates_per_try(shape) - drawn_));
      int kept = kept_;
      for (int i = first; i < end && kept < shape.t; ++i) {
        const Word position = words[(i >> 2) * spacing] >> 16 * (i & 3) & low_bits(m);
        positions_[kept] = static_cast<std::uint16_t>(position);
        kept += static_cast<int>(declassify((position - shape.n) >> 63));
      }
      kept_ = kept;
      drawn_ += end - first;
      first = end;
      if (drawn_ < candidates_per_try(shape)) return;
      done_ = kept_ == shape.t && all_different(shape.t);
      drawn_ = kept_ = 0;
    }
  }

  KOKKOS_FUNCTION void write(const Shape& shape, std::uint32_t* positions) const {
    for (int i = 0; i < shape.t; ++i) positions[i] = positions_[i];
  }

 private:
  static constexpr int most = field_words<m>;

  /// Lays the positions in a ring, filled up with different impossible ones, and turns it against itself.
  KOKKOS_FUNCTION bool all_different(int t) {
    using Lane = Wide<std::uint16_t>;
    for (int i = t; i < most; ++i) positions_[i] = static_cast<std::uint16_t>((1 << m) + i);
    for (int i = 0; i < most / 2; ++i) positions_[most + i] = positions_[i];
    Lane repeats{};
    for (int i = 0; i < most; i += items_in<Lane>) {
      const Lane own = load<Lane>(positions_ + i);
      for (int turn = 1; turn <= most / 2; ++turn) repeats |= mask_if_equal(own, load<Lane>(positions_ + i + turn));
    }
    Word any = 0;
    for (int i = 0; i < items_in<Lane>; ++i) any |= item_of(repeats, i);
    return declassify(mask_if_zero(any)) != 0;
  }

  std::uint16_t positions_[most + most / 2];
  int drawn_ = 0;
  int kept_ = 0;
  bool done_ = false;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::mceliece
