// AES rounds by the processor's own instructions, in the widest vector that has them.
#pragma once

#include <immintrin.h>
#include <string_view>
#include <utility>

#include <bitloom/kernels/aes_rounds.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::simd {

struct AesInstructions {
#if defined(__VAES__) && defined(__AVX512BW__)
  static constexpr std::string_view name = "512-bit VAES";
  using Vector = VectorOf<Half, 16>::type;
#define BITLOOM_AES_ROUND(step, state, key) Vector(_mm512_##step##_epi128(__m512i(state), __m512i(key)))
  static Vector repeated(__m128i key) { return Vector(_mm512_maskz_broadcast_i32x4(0xffff, key)); }
#elif defined(__VAES__) && defined(__AVX2__)
  static constexpr std::string_view name = "256-bit VAES";
  using Vector = VectorOf<Half, 8>::type;
#define BITLOOM_AES_ROUND(step, state, key) Vector(_mm256_##step##_epi128(__m256i(state), __m256i(key)))
  static Vector repeated(__m128i key) { return Vector(_mm256_broadcastsi128_si256(key)); }
#else
  static constexpr std::string_view name = "AES-NI";
  using Vector = VectorOf<Half, 4>::type;
#define BITLOOM_AES_ROUND(step, state, key) Vector(_mm_##step##_si128(__m128i(state), __m128i(key)))
  static Vector repeated(__m128i key) { return Vector(key); }
#endif

  static constexpr int shared_slots = 1;
  using Vectors = Vector[aes::vectors_at_once];

  /// With four equal columns, ShiftRows does nothing.
  static Half sub_word(Half word) {
    return _mm_cvtsi128_si32(_mm_aesenclast_si128(_mm_set1_epi32(static_cast<int>(word)), _mm_setzero_si128()));
  }

  /// The instructions decrypt by the equivalent inverse cipher (FIPS 197, section 5.3.5).
  template <int slots>
  static void arrange(aes::Schedule<slots>& schedule, int rounds, aes::Direction direction) {
    for (int round = 1; round < rounds && direction == aes::Direction::decrypt; ++round) {
      for (auto& key : schedule.keys[round]) store_direct(key, _mm_aesimc_si128(load_key(key)));
    }
  }

  template <int slots>
  [[gnu::always_inline]] static void encrypt(Vectors& state, const aes::Schedule<slots>& schedule, int rounds) {
    apply(state, schedule.keys[0], [](Vector x, Vector key) { return x ^ key; });
    // Written out, since GCC's loop would copy the state in each round.
    BITLOOM_UNROLL
    for (int round = 1; round < aes::most_rounds; ++round) {
      if ((round == 10 || round == 12) && round == rounds) break;
      apply(state, schedule.keys[round], [](Vector x, Vector key) { return BITLOOM_AES_ROUND(aesenc, x, key); });
    }
    apply(state, schedule.keys[rounds], [](Vector x, Vector key) { return BITLOOM_AES_ROUND(aesenclast, x, key); });
  }

  template <int slots>
  [[gnu::always_inline]] static void decrypt(Vectors& state, const aes::Schedule<slots>& schedule, int rounds) {
    apply(state, schedule.keys[rounds], [](Vector x, Vector key) { return x ^ key; });
    BITLOOM_UNROLL
    for (int round = 1; round < aes::most_rounds; ++round) {
      if ((round == 10 || round == 12) && round == rounds) break;
      apply(state, schedule.keys[rounds - round],
            [](Vector x, Vector key) { return BITLOOM_AES_ROUND(aesdec, x, key); });
    }
    apply(state, schedule.keys[0], [](Vector x, Vector key) { return BITLOOM_AES_ROUND(aesdeclast, x, key); });
  }

#undef BITLOOM_AES_ROUND

 private:
  static __m128i load_key(const Half* key) { return _mm_loadu_si128(reinterpret_cast<const __m128i*>(key)); }

  template <int slots, class Round>
  [[gnu::always_inline]] static void apply(Vectors& state, const Half (&keys)[slots][4], const Round& round) {
    BITLOOM_UNROLL
    for (int v = 0; v < aes::vectors_at_once; ++v) {
      if constexpr (slots == 1) {
        state[v] = round(state[v], repeated(load_key(keys[0])));
      } else {
        state[v] = round(state[v], load_direct<Vector>(keys[v * quads_in<Vector>]));
      }
    }
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::simd
