// Products modulo 2^255 - 19 of eight numbers at once, by the 52-bit multiplications of AVX-512.
#pragma once

#include <immintrin.h>
#include <string_view>

#include <bitloom/kernels/limbs.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::simd {

struct IfmaLimbs {
  static constexpr std::string_view name = "five limbs of 51 bits, by IFMA";
  using Lane = VectorOf<Word, 8>::type;
  using Limb = Lane;
  static constexpr int count = 5;
  /// The instructions read only 52 bits.
  static constexpr int left_limit = 1;
  static constexpr int right_limit = 1;
  using Number = curve::Limbs<Limb, count>;

  [[gnu::noinline]] static Number multiply(const Number& a, const Number& b) {
    Lane single[2 * count] = {};
    Lane doubled[2 * count] = {};
    BITLOOM_UNROLL
    for (int i = 0; i < count; ++i) {
      BITLOOM_UNROLL
      for (int j = 0; j < count; ++j) add_product(single[i + j], doubled[i + j + 1], a[i], b[j]);
    }
    return folded(single, doubled);
  }

  [[gnu::noinline]] static Number square(const Number& a) {
    Lane single[2 * count] = {};
    Lane doubled[2 * count] = {};
    BITLOOM_UNROLL
    for (int j = 1; j < count; ++j) {
      BITLOOM_UNROLL
      for (int i = 0; i < j; ++i) add_product(single[i + j], doubled[i + j + 1], a[i], a[j]);
    }
    BITLOOM_UNROLL
    for (int k = 0; k < 2 * count; ++k) {
      single[k] += single[k];
      doubled[k] += doubled[k];
    }
    BITLOOM_UNROLL
    for (int i = 0; i < count; ++i) add_product(single[i + i], doubled[i + i + 1], a[i], a[i]);
    return folded(single, doubled);
  }

 private:
  static Lane add_lower(Lane sum, Lane a, Lane b) {
    return Lane(_mm512_madd52lo_epu64(__m512i(sum), __m512i(a), __m512i(b)));
  }

  /// The upper half starts at bit 52, which is twice the next limb.
  static void add_product(Lane& lower, Lane& upper, Lane a, Lane b) {
    lower = add_lower(lower, a, b);
    upper = Lane(_mm512_madd52hi_epu64(__m512i(upper), __m512i(a), __m512i(b)));
  }

  [[gnu::always_inline]] static Number folded(const Lane* single, const Lane* doubled) {
    Lane sums[count];
    BITLOOM_UNROLL
    for (int i = 0; i < count; ++i) {
      const auto column = [&](int k) { return single[k] + doubled[k] + doubled[k]; };
      sums[i] = column(i) + curve::times_19(column(i + count));
    }
    Number number;
    number[0] = add_lower(sums[0] & low_bits(51), sums[count - 1] >> 51, broadcast<Lane>(Word{19}));
    BITLOOM_UNROLL
    for (int i = 1; i < count; ++i) number[i] = (sums[i] & low_bits(51)) + (sums[i - 1] >> 51);
    return number;
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::simd
