// Bitsliced AES encryption (FIPS 197) for host and device code. No key or block steers a branch or an address.
//
// The rounds leave ShiftRows out, an idea of Adomnicai and Peyrin ("fixslicing"). After round j, row r therefore lies
// j r columns to the right of its place. MixColumns and the round keys follow that drift, and the end undoes it.
#pragma once

#include <cstddef>
#include <cstdint>

#include <bitloom/symmetric/aes_sbox.hpp>
#include <bitloom/symmetric/aes_state.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::aes {

/// MixColumns (section 5.1.3), as 2 (a0 + a1) + a1 + (a2 + a3).
template <int Drift, class Lane>
KOKKOS_INLINE_FUNCTION void mix_columns(State<Lane>& state) {
  const Lane overflow = state[7] ^ neighbours<1, Drift>(state[7]);
  Lane carried{};
  for (int b = 0; b < 8; ++b) {
    const Lane below = neighbours<1, Drift>(state[b]);
    const Lane pair = state[b] ^ below;
    state[b] = carried ^ below ^ neighbours<2, 2 * Drift % 4>(pair);
    if ((modulus >> b) % 2 == 1) state[b] ^= overflow;
    carried = pair;
  }
}

/// The round keys for each block of a State. They are plain bytes, which a host caller wipes by holding a Secret.
template <class Lane, int KeyBits>
class Cipher {
 public:
  static_assert(KeyBits == 128 || KeyBits == 192 || KeyBits == 256, "an AES key has 128, 192 or 256 bits");

  /// KeyExpansion (section 5.2). Block k gets the key at keys + k * stride, so by default all get the same.
  KOKKOS_FUNCTION void set_keys(const std::uint8_t* keys, std::size_t stride = 0) {
    for (State<Lane>& key : round_keys_) key = {};
    load(round_keys_[0], keys, stride);
    if constexpr (key_words > 4) load(round_keys_[1], keys + block_bytes, stride, 4 * key_words - block_bytes);

    unsigned round_constant = 1;
    for (int i = key_words; i < 4 * (rounds + 1); ++i) {
      State<Lane> word;
      for (int b = 0; b < 8; ++b) word[b] = word_plane(i - 1, b);
      if (i % key_words == 0 || (key_words == 8 && i % 4 == 0)) sub_bytes(word);
      if (i % key_words == 0) {
        for (int b = 0; b < 8; ++b) word[b] = neighbours<1, 0>(word[b]) ^ top_row_mask<Lane>(round_constant >> b & 1);
        round_constant = round_constant << 1 ^ (round_constant >> 7) * modulus;
      }
      for (int b = 0; b < 8; ++b) {
        const Lane plane = (word[b] ^ word_plane(i - key_words, b)) & columns_mask<Lane>(1);
        round_keys_[i / 4][b] |= plane << i % 4 * column_bits<Lane>;
      }
    }

    for (int round = 1; round <= rounds; ++round) {
      for (int k = 0; k < round % 4; ++k) shift_rows<3>(round_keys_[round]);
    }
  }

  /// Section 5.1, in place.
  KOKKOS_FUNCTION void encrypt(State<Lane>& state) const {
    add_round_key(state, 0);
    for (int round = 1; round <= rounds; ++round) {
      sub_bytes(state);
      if (round < rounds) mix_drifted_columns(state, round % 4);
      add_round_key(state, round);
    }
    shift_rows<rounds % 4>(state);
  }

 private:
  static constexpr int key_words = KeyBits / 32;
  static constexpr int rounds = key_words + 6;

  KOKKOS_FUNCTION static void mix_drifted_columns(State<Lane>& state, int drift) {
    switch (drift) {
      case 0:
        return mix_columns<0>(state);
      case 1:
        return mix_columns<1>(state);
      case 2:
        return mix_columns<2>(state);
      default:
        return mix_columns<3>(state);
    }
  }

  /// Plane `b` with word `i` of the schedule in the first column, and anything in the others.
  KOKKOS_FUNCTION Lane word_plane(int i, int b) const { return round_keys_[i / 4][b] >> i % 4 * column_bits<Lane>; }

  KOKKOS_FUNCTION void add_round_key(State<Lane>& state, int round) const {
    for (int b = 0; b < 8; ++b) state[b] ^= round_keys_[round][b];
  }

  State<Lane> round_keys_[rounds + 1];
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::aes
