// Conversions between packed bits and bytes, eight at a time.
#pragma once

#include <bit>
#include <cstring>

#include <bitloom/core/word.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

static_assert(std::endian::native == std::endian::little, "bitloom needs a little-endian host");

constexpr Word in_each_byte(unsigned char byte) { return Word{0x0101010101010101} * byte; }

template <class Integer = Word>
Integer load_bytes(const char* bytes) {
  Integer value = 0;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

/// Bit i of the result is the lowest bit of byte i.
constexpr Word gather_low_bits(Word bytes) { return (bytes & in_each_byte(1)) * 0x0102040810204080 >> 56; }

/// The lowest bit of each pair of bytes.
inline constexpr Word each_pair = 0x0001000100010001;

/// Bit i of the result is the lowest bit of byte 2 i.
constexpr Word gather_pair_bits(Word bytes) { return (bytes & each_pair) * 0x0001000200040008 >> 48; }

/// Byte i of the result is bit i of `bits`.
constexpr Word spread_low_bits(Word bits) {
  const Word isolated = in_each_byte(static_cast<unsigned char>(bits)) & 0x8040201008040201;
  return (isolated + in_each_byte(0x7f)) >> 7 & in_each_byte(1);
}

/// Whether all eight bytes are '0' or '1'.
constexpr bool all_binary_digits(Word bytes) { return (bytes & ~in_each_byte(1)) == in_each_byte('0'); }

constexpr Word reverse_bits_in_bytes(Word bytes) {
  bytes = (bytes >> 1 & in_each_byte(0x55)) | (bytes & in_each_byte(0x55)) << 1;
  bytes = (bytes >> 2 & in_each_byte(0x33)) | (bytes & in_each_byte(0x33)) << 2;
  return (bytes >> 4 & in_each_byte(0x0f)) | (bytes & in_each_byte(0x0f)) << 4;
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
