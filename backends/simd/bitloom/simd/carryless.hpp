// Carry-less multiplication of words, in each 128 bits of the widest vector that has it.
#pragma once

#include <string_view>

#include <bitloom/core/vector.hpp>

#ifdef BITLOOM_HAS_ARM_CRYPTO
#include <arm_neon.h>
#else
#include <immintrin.h>
#endif

namespace bitloom::inline BITLOOM_ISA::detail::simd {

struct Carryless {
#if defined(__VPCLMULQDQ__) && defined(__AVX512F__)
  static constexpr std::string_view name = "Karatsuba on 512-bit VPCLMULQDQ";
  using Vector = VectorOf<Word, 8>::type;

  template <int sides>
  static Vector multiply(Vector a, Vector b) {
    return Vector(_mm512_clmulepi64_epi128(__m512i(a), __m512i(b), sides));
  }
#elif defined(__VPCLMULQDQ__) && defined(__AVX2__)
  static constexpr std::string_view name = "Karatsuba on 256-bit VPCLMULQDQ";
  using Vector = VectorOf<Word, 4>::type;

  template <int sides>
  static Vector multiply(Vector a, Vector b) {
    return Vector(_mm256_clmulepi64_epi128(__m256i(a), __m256i(b), sides));
  }
#elif defined(BITLOOM_HAS_ARM_CRYPTO)
  static constexpr std::string_view name = "Karatsuba on PMULL";
  using Vector = VectorOf<Word, 2>::type;

  template <int sides>
  static Vector multiply(Vector a, Vector b) {
    return Vector(
        vreinterpretq_u64_p128(sides == 0 ? vmull_p64(a[0], b[0]) : vmull_high_p64(poly64x2_t(a), poly64x2_t(b))));
  }
#else
  static constexpr std::string_view name = "Karatsuba on PCLMULQDQ";
  using Vector = VectorOf<Word, 2>::type;

  template <int sides>
  static Vector multiply(Vector a, Vector b) {
    return Vector(_mm_clmulepi64_si128(__m128i(a), __m128i(b), sides));
  }
#endif

  static Vector lower_product(Vector a, Vector b) { return multiply<0x00>(a, b); }
  static Vector upper_product(Vector a, Vector b) { return multiply<0x11>(a, b); }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::simd
