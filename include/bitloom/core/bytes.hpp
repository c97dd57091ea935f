// Between bytes at any address and words, lowest byte first.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include <bitloom/core/vector.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

static_assert(std::endian::native == std::endian::little, "bitloom needs a little-endian processor");

using Byte = std::uint8_t;

/// Word `index` of `count` bytes. What lies past their end reads as zero.
KOKKOS_FORCEINLINE_FUNCTION Word read_word(const Byte* bytes, Index count, Index index) {
  Word word = 0;
  if (8 * index + 8 <= count) {
    std::memcpy(&word, bytes + 8 * index, sizeof word);
  } else {
    for (Index i = 8 * index; i < count; ++i) word |= Word{bytes[i]} << 8 * (i & 7);
  }
  return word;
}

/// Sets word `index` of `count` bytes, as far as it lies inside them.
KOKKOS_FORCEINLINE_FUNCTION void write_word(Byte* bytes, Index count, Index index, Word word) {
  if (8 * index + 8 <= count) {
    std::memcpy(bytes + 8 * index, &word, sizeof word);
  } else {
    for (Index i = 8 * index; i < count; ++i) bytes[i] = static_cast<Byte>(word >> 8 * (i & 7));
  }
}

/// Whether the last byte of a string of `bits` bits has a one past its end.
KOKKOS_INLINE_FUNCTION constexpr bool has_padding(int last_byte, Index bits) {
  return bits % 8 != 0 && last_byte >> bits % 8 != 0;
}

KOKKOS_INLINE_FUNCTION void write_words(Byte* bytes, Index count, const Word* words) {
  for (Index index = 0; 8 * index < count; ++index) write_word(bytes, count, index, words[index]);
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
