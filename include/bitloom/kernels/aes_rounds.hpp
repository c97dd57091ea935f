// What a core that runs AES rounds works on. A core has:
//
//   Vector                       one or more blocks, as 32-bit words; it ciphers eight vectors at once
//   shared_slots                 the copies of a key that it wants when all blocks have that one
//   sub_word(word)               SubWord of FIPS 197
//   arrange(schedule, rounds, direction)   turns plain round keys into the form that it uses
//   encrypt, decrypt(vectors, schedule, rounds)
#pragma once

#include <cstdint>

#include <bitloom/core/unaligned.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::aes {

inline constexpr int block_bytes = 16;
inline constexpr int most_rounds = 14;
/// Enough to hide the latency of the instructions, and what fills a bit plane.
inline constexpr int vectors_at_once = 8;

enum class Direction : std::uint8_t { encrypt, decrypt };

/// The round keys of so many blocks. Block q of vector v has slot v * quads_in<Vector> + q, if there is more than one.
template <int slots>
struct alignas(64) Schedule {
  Half keys[most_rounds + 1][slots][4];
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::aes
