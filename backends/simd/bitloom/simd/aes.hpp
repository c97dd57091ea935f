// AES rounds by the processor's own instructions, in the widest vector that has them.
#pragma once

#include <string_view>
#include <utility>

#include <bitloom/kernels/aes_rounds.hpp>

#ifdef BITLOOM_HAS_ARM_CRYPTO
#include <arm_neon.h>
#else
#include <immintrin.h>
#endif

namespace bitloom::inline BITLOOM_ISA::detail::simd {

struct AesInstructions {
  using Block = VectorOf<Half, 4>::type;

#if defined(__VAES__) && defined(__AVX512BW__)
  static constexpr std::string_view name = "512-bit VAES";
  using Vector = VectorOf<Half, 16>::type;
#define BITLOOM_AES_ROUND(step, state, key) Vector(_mm512_##step##_epi128(__m512i(state), __m512i(key)))
  static Vector repeated(Block key) { return Vector(_mm512_maskz_broadcast_i32x4(0xffff, __m128i(key))); }
#elif defined(__VAES__) && defined(__AVX2__)
  static constexpr std::string_view name = "256-bit VAES";
  using Vector = VectorOf<Half, 8>::type;
#define BITLOOM_AES_ROUND(step, state, key) Vector(_mm256_##step##_epi128(__m256i(state), __m256i(key)))
  static Vector repeated(Block key) { return Vector(_mm256_broadcastsi128_si256(__m128i(key))); }
#elif defined(BITLOOM_HAS_ARM_CRYPTO)
  static constexpr std::string_view name = "Arm's AES instructions";
  using Vector = Block;
  // Arm adds the key before a round. The compiler moves each sum into the round that follows it.
  static uint8x16_t aesenclast(uint8x16_t state) { return vaeseq_u8(state, uint8x16_t{}); }
  static uint8x16_t aesdeclast(uint8x16_t state) { return vaesdq_u8(state, uint8x16_t{}); }
  static uint8x16_t aesenc(uint8x16_t state) { return vaesmcq_u8(aesenclast(state)); }
  static uint8x16_t aesdec(uint8x16_t state) { return vaesimcq_u8(aesdeclast(state)); }
#define BITLOOM_AES_ROUND(step, state, key) Vector(step(uint8x16_t(state)) ^ uint8x16_t(key))
  static Vector repeated(Block key) { return key; }
#else
  static constexpr std::string_view name = "AES-NI";
  using Vector = Block;
#define BITLOOM_AES_ROUND(step, state, key) Vector(_mm_##step##_si128(__m128i(state), __m128i(key)))
  static Vector repeated(Block key) { return key; }
#endif

  static constexpr int shared_slots = 1;
  using Vectors = Vector[aes::vectors_at_once];

  /// With four equal columns, ShiftRows does nothing.
#ifdef BITLOOM_HAS_ARM_CRYPTO
  static Half sub_word(Half word) { return Block(aesenclast(uint8x16_t(Block{} | word)))[0]; }
  static Block unmixed(Block key) { return Block(vaesimcq_u8(uint8x16_t(key))); }
#else
  static Half sub_word(Half word) { return Block(_mm_aesenclast_si128(__m128i(Block{} | word), __m128i{}))[0]; }
  static Block unmixed(Block key) { return Block(_mm_aesimc_si128(__m128i(key))); }
#endif

  /// The instructions decrypt by the equivalent inverse cipher (FIPS 197, section 5.3.5).
  template <int slots>
  static void arrange(aes::Schedule<slots>& schedule, int rounds, aes::Direction direction) {
    for (int round = 1; round < rounds && direction == aes::Direction::decrypt; ++round) {
      for (auto& key : schedule.keys[round]) store_direct(key, unmixed(load<Block>(key)));
    }
  }

  template <int slots>
  [[gnu::always_inline]] static void encrypt(Vectors& state, const aes::Schedule<slots>& schedule, int rounds) {
    apply(state, schedule.keys[0], [](Vector x, Vector key) { return x ^ key; });
    // Written out, since GCC's loop would copy the state in each round.
    BITLOOM_UNROLL
    for (int round = 1; round < aes::most_rounds; ++round) {
      if (is_past(round, rounds)) continue;
      apply(state, schedule.keys[round], [](Vector x, Vector key) { return BITLOOM_AES_ROUND(aesenc, x, key); });
    }
    apply(state, schedule.keys[rounds], [](Vector x, Vector key) { return BITLOOM_AES_ROUND(aesenclast, x, key); });
  }

  template <int slots>
  [[gnu::always_inline]] static void decrypt(Vectors& state, const aes::Schedule<slots>& schedule, int rounds) {
    apply(state, schedule.keys[rounds], [](Vector x, Vector key) { return x ^ key; });
    BITLOOM_UNROLL
    for (int round = 1; round < aes::most_rounds; ++round) {
      if (is_past(round, rounds)) continue;
      apply(state, schedule.keys[rounds - round],
            [](Vector x, Vector key) { return BITLOOM_AES_ROUND(aesdec, x, key); });
    }
    apply(state, schedule.keys[0], [](Vector x, Vector key) { return BITLOOM_AES_ROUND(aesdeclast, x, key); });
  }

#undef BITLOOM_AES_ROUND

 private:
  /// Written so that the compiler sees that keys have 10, 12 or 14 rounds.
  static bool is_past(int round, int rounds) { return round >= 10 && round / 2 * 2 >= rounds; }

  template <int slots, class Round>
  [[gnu::always_inline]] static void apply(Vectors& state, const Half (&keys)[slots][4], const Round& round) {
    BITLOOM_UNROLL
    for (int v = 0; v < aes::vectors_at_once; ++v) {
      if constexpr (slots == 1) {
        state[v] = round(state[v], repeated(load<Block>(keys[0])));
      } else {
        state[v] = round(state[v], load_direct<Vector>(keys[v * quads_in<Vector>]));
      }
    }
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::simd
