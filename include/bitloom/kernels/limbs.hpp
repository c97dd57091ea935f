// Products modulo 2^255 - 19. A form splits a number into limbs of nearly equal width, and has:
//
//   Lane, Limb, count            a word for each item; what holds a limb for each item; the limbs of a number
//   left_limit, right_limit      the largest magnitudes of the two factors; a square's is the right one
//   multiply(a, b), square(a)    whose results have magnitude one
//
// At magnitude m, a limb of width w is at most m (2^w + 2^(w - 7)).
#pragma once

#include <string_view>

#include <bitloom/core/arithmetic.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::curve {

template <class Limb, int count>
struct Limbs {
  Limb items[count];

  KOKKOS_FORCEINLINE_FUNCTION Limb& operator[](int i) { return items[i]; }
  KOKKOS_FORCEINLINE_FUNCTION const Limb& operator[](int i) const { return items[i]; }
};

KOKKOS_INLINE_FUNCTION constexpr int limb_start(int count, int i) { return (255 * i + count - 1) / count; }
KOKKOS_INLINE_FUNCTION constexpr int limb_width(int count, int i) {
  return limb_start(count, i + 1) - limb_start(count, i);
}

/// Without AVX-512, a vector cannot multiply words.
template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION Lane times_19(Lane lane) {
  if constexpr (sizeof(Lane) > sizeof(Word)) {
    return lane + (lane << 1) + (lane << 4);
  } else {
    return 19 * lane;
  }
}

/// Limbs of 26 and 25 bits, for the 32-bit multipliers of devices and of vectors without IFMA.
template <class ItsLane>
struct TenLimbs {
  static constexpr std::string_view name = "ten limbs of 25.5 bits";
  using Lane = ItsLane;
  using Limb = NarrowLane<Lane>;
  static constexpr int count = 10;
  static constexpr int left_limit = 8;
  /// Nineteen times a limb must fit 32 bits.
  static constexpr int right_limit = 3;
  using Number = Limbs<Limb, count>;

  BITLOOM_CALL_ON_HOST KOKKOS_FUNCTION static Number multiply(const Number& a, const Number& b) {
    Lane sums[count] = {};
    BITLOOM_UNROLL
    for (int j = 0; j < count; ++j) {
      const Limb wrapped = nineteen_times(b[j]);
      BITLOOM_UNROLL
      for (int i = 0; i < count; ++i) {
        // Two odd limbs start half a bit late each.
        sums[(i + j) % count] +=
            wide_product(i % 2 == 1 && j % 2 == 1 ? a[i] + a[i] : a[i], i + j < count ? b[j] : wrapped);
      }
      keep_apart(sums);
    }
    return tightened(sums);
  }

  BITLOOM_CALL_ON_HOST KOKKOS_FUNCTION static Number square(const Number& a) {
    Lane sums[count] = {};
    BITLOOM_UNROLL
    for (int j = 0; j < count; ++j) {
      const Limb wrapped = nineteen_times(a[j]);
      BITLOOM_UNROLL
      for (int i = 0; i <= j; ++i) {
        const int doublings = (i < j ? 1 : 0) + i % 2 * (j % 2);
        sums[(i + j) % count] += wide_product(a[i] << doublings, i + j < count ? a[j] : wrapped);
      }
      keep_apart(sums);
    }
    return tightened(sums);
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION static Limb nineteen_times(Limb limb) {
    return static_cast<Limb>(wide_product(limb, broadcast<Limb>(19U)));
  }

  /// Two chains of carries side by side halve the latency.
  KOKKOS_FORCEINLINE_FUNCTION static Number tightened(Lane (&sums)[count]) {
    BITLOOM_UNROLL
    for (int step = 0; step < 12; ++step) {
      const int i = (step / 2 + step % 2 * 5) % count;
      const Lane excess = sums[i] >> limb_width(count, i);
      sums[i] &= low_bits(limb_width(count, i));
      sums[(i + 1) % count] += i == count - 1 ? times_19(excess) : excess;
    }
    Number number;
    BITLOOM_UNROLL
    for (int i = 0; i < count; ++i) number[i] = static_cast<Limb>(sums[i]);
    return number;
  }
};

/// Limbs of 51 bits, for one item on a host with 128-bit products.
struct FiveLimbs {
  static constexpr std::string_view name = "five limbs of 51 bits";
  using Lane = Word;
  using Limb = Word;
  static constexpr int count = 5;
  static constexpr int left_limit = 7;
  static constexpr int right_limit = 7;
  using Number = Limbs<Limb, count>;

  [[gnu::noinline]] static Number multiply(const Number& a, const Number& b) {
    __uint128_t sums[count] = {};
    BITLOOM_UNROLL
    for (int i = 0; i < count; ++i) {
      BITLOOM_UNROLL
      for (int j = 0; j < count; ++j) sums[(i + j) % count] += __uint128_t{a[i]} * (i + j < count ? b[j] : 19 * b[j]);
    }
    return tightened(sums);
  }

  [[gnu::noinline]] static Number square(const Number& a) {
    __uint128_t sums[count] = {};
    BITLOOM_UNROLL
    for (int j = 0; j < count; ++j) {
      BITLOOM_UNROLL
      for (int i = 0; i <= j; ++i)
        sums[(i + j) % count] += __uint128_t{i < j ? 2 * a[i] : a[i]} * (i + j < count ? a[j] : 19 * a[j]);
    }
    return tightened(sums);
  }

 private:
  [[gnu::always_inline]] static Number tightened(const __uint128_t (&sums)[count]) {
    constexpr Word mask = low_bits(51);
    Number number;
    Word excess = 0;
    BITLOOM_UNROLL
    for (int i = 0; i < count; ++i) {
      const __uint128_t sum = sums[i] + excess;
      number[i] = static_cast<Word>(sum) & mask;
      excess = static_cast<Word>(sum >> 51);
    }
    number[0] += 19 * excess;
    number[1] += number[0] >> 51;
    number[0] &= mask;
    return number;
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::curve
