// One syndrome on the host, straight from the public key's bytes. It is bound by how fast the cache delivers them.
#pragma once

#include <algorithm>
#include <array>

#include <bitloom/algebra/field.hpp>
#include <bitloom/core/bytes.hpp>
#include <bitloom/core/secret.hpp>
#include <bitloom/mceliece/shape.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::mceliece {

/// syndrome = [I | T] error.
inline void encode(const Shape& shape, const Byte* public_key, const Word* error, Word* syndrome) {
  using Lane = Wide<Word>;
  constexpr Index line = 64;
  constexpr Index at_once = smaller(4, width_of<Lane>);
  static_assert(width_of<Lane> <= 2 * at_once);
  const Index row_bytes = shape.key_row_bytes();
  const Index rows = shape.rows();
  // A row's last line overlaps the one before it, and meets zeros there.
  const Index whole = (row_bytes - 1) / line * line;
  alignas(line) Secret<std::array<Word, field_words<13>>> tail;
  for (Index w = 0; w < words_for(shape.key_cols()); ++w) tail[w] = bits_at(error, shape.n, rows + 64 * w);
  auto* factor = reinterpret_cast<Byte*>(tail.data());
  std::copy_backward(factor + whole, factor + row_bytes, factor + whole + line);
  std::fill_n(factor + whole, whole + line - row_bytes, 0);

  const auto pick = [&](Index first, Lane* sums) {
    const Byte* row[at_once];
    for (Index i = 0; i < at_once; ++i) row[i] = public_key + smaller(first + i, rows - 1) * row_bytes;
    const Byte* ahead = public_key + smaller(first + 8, rows - at_once - 1) * row_bytes;
    const auto add_line = [&](Index byte, Index row_byte) {
      BITLOOM_UNROLL
      for (Index i = 0; i < at_once; ++i) {
        __builtin_prefetch(ahead + at_once * byte + i * line);
        BITLOOM_UNROLL
        for (Index part = 0; part < line; part += sizeof(Lane)) {
          sums[i] ^= load<Lane>(row[i] + row_byte + part) & load<Lane>(factor + byte + part);
        }
      }
    };
    for (Index byte = 0; byte < whole; byte += line) add_line(byte, byte);
    add_line(whole, row_bytes - line);
  };
  for (Index w = 0; w < words_for(rows); ++w) {
    Lane bits{};
    for (Index i = 0; i < smaller(word_bits, rows - 64 * w); i += width_of<Lane>) {
      Lane sums[width_of<Lane>] = {};
      pick(64 * w + i, sums);
      if constexpr (width_of<Lane> > at_once) pick(64 * w + i + at_once, sums + at_once);
      bits |= (mask_of_parity(sums_of_words<width_of<Lane>>(sums)) & 1)
              << (item_numbers<Lane>() + static_cast<Word>(i));
    }
    syndrome[w] = (error[w] ^ sum_of_words(bits)) & low_bits(rows - 64 * w);
  }
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::mceliece
