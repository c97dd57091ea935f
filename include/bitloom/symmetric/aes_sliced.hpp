// Bitsliced AES rounds (FIPS 197), for devices and for processors without the instructions. No key or block steers a
// branch or an address.
//
// Eight blocks become eight planes. Bit k of byte c of word r of plane b is bit b of the byte in row r and column c of
// block k. So ShiftRows rotates words, and MixColumns only renames them. The layout is Adomnicai and Peyrin's.
#pragma once

#include <string_view>

#include <bitloom/kernels/aes_rounds.hpp>
#include <bitloom/symmetric/aes_sbox.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::aes {

struct Sliced {
  static constexpr std::string_view name = "bitsliced";
  static constexpr int shared_slots = vectors_at_once;
  using Vector = Quad;
  using Planes = Quad[8];

  KOKKOS_FUNCTION static Half sub_word(Half word) {
    Half planes[8];
    BITLOOM_UNROLL
    for (int b = 0; b < 8; ++b) planes[b] = word >> b;
    sub_bytes(planes);
    Half result = 0;
    BITLOOM_UNROLL
    for (int b = 0; b < 8; ++b) result |= (planes[b] & 0x01010101) << b;
    return result;
  }

  KOKKOS_FUNCTION static void arrange(Schedule<8>& schedule, int rounds, Direction /*either*/) {
    for (int round = 0; round <= rounds; ++round) {
      Planes planes;
      BITLOOM_UNROLL
      for (int k = 0; k < 8; ++k) planes[k] = load_direct<Quad>(schedule.keys[round][k]);
      transpose(planes);
      BITLOOM_UNROLL
      for (int b = 0; b < 8; ++b) store_direct(schedule.keys[round][b], planes[b]);
    }
  }

  /// Section 5.1.
  KOKKOS_FORCEINLINE_FUNCTION static void encrypt(Planes& state, const Schedule<8>& schedule, int rounds) {
    transpose(state);
    add_round_key(state, schedule, 0);
    for (int round = 1;; ++round) {
      sub_bytes(state);
      shift_rows<1>(state);
      if (round == rounds) break;
      mix_columns(state);
      add_round_key(state, schedule, round);
    }
    add_round_key(state, schedule, rounds);
    transpose(state);
  }

  /// Section 5.3.
  KOKKOS_FORCEINLINE_FUNCTION static void decrypt(Planes& state, const Schedule<8>& schedule, int rounds) {
    transpose(state);
    add_round_key(state, schedule, rounds);
    for (int round = rounds - 1;; --round) {
      shift_rows<3>(state);
      inverse_sub_bytes(state);
      add_round_key(state, schedule, round);
      if (round == 0) break;
      inverse_mix_columns(state);
    }
    transpose(state);
  }

 private:
  /// From blocks to planes, or back.
  KOKKOS_FORCEINLINE_FUNCTION static void transpose(Planes& state) {
    BITLOOM_UNROLL
    for (auto& vector : state) vector = transposed_bytes(vector);
    exchange_bits<1>(state, 0x55555555);
    exchange_bits<2>(state, 0x33333333);
    exchange_bits<4>(state, 0x0f0f0f0f);
  }

  template <int gap>
  KOKKOS_FORCEINLINE_FUNCTION static void exchange_bits(Planes& state, Half lower) {
    BITLOOM_UNROLL
    for (int k = 0; k < 8; ++k) {
      if ((k & gap) != 0) continue;
      const Quad first = state[k];
      state[k] = (first & lower) ^ (state[k + gap] << gap & ~lower);
      state[k + gap] = (first >> gap & lower) ^ (state[k + gap] & ~lower);
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION static void add_round_key(Planes& state, const Schedule<8>& schedule, int round) {
    BITLOOM_UNROLL
    for (int b = 0; b < 8; ++b) state[b] = state[b] ^ load_direct<Quad>(schedule.keys[round][b]);
  }

  template <int times>
  KOKKOS_FORCEINLINE_FUNCTION static void shift_rows(Planes& state) {
    BITLOOM_UNROLL
    for (auto& plane : state) plane = sheared_bytes<times>(plane);
  }

  /// Multiplies each byte by x.
  KOKKOS_FORCEINLINE_FUNCTION static void double_bytes(Planes& planes) {
    const Quad overflow = planes[7];
    BITLOOM_UNROLL
    for (int b = 7; b > 0; --b) planes[b] = (modulus >> b) % 2 == 1 ? planes[b - 1] ^ overflow : planes[b - 1];
    planes[0] = overflow;
  }

  /// Section 5.1.3, as 2 (a0 + a1) + a1 + (a2 + a3).
  KOKKOS_FORCEINLINE_FUNCTION static void mix_columns(Planes& state) {
    Planes pairs;
    BITLOOM_UNROLL
    for (int b = 0; b < 8; ++b) {
      pairs[b] = state[b] ^ later_words<1>(state[b]);
      state[b] = later_words<1>(state[b]) ^ later_words<2>(pairs[b]);
    }
    double_bytes(pairs);
    BITLOOM_UNROLL
    for (int b = 0; b < 8; ++b) state[b] = state[b] ^ pairs[b];
  }

  /// MixColumns has order four, and its square adds 4 (a0 + a2) to a0.
  KOKKOS_FORCEINLINE_FUNCTION static void inverse_mix_columns(Planes& state) {
    Planes opposites;
    BITLOOM_UNROLL
    for (int b = 0; b < 8; ++b) opposites[b] = state[b] ^ later_words<2>(state[b]);
    double_bytes(opposites);
    double_bytes(opposites);
    BITLOOM_UNROLL
    for (int b = 0; b < 8; ++b) state[b] = state[b] ^ opposites[b];
    mix_columns(state);
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::aes
