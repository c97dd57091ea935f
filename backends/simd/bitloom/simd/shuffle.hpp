// The constant-time product on one core with AVX2.
//
// It is Four Russians with each table in a register: the 16 sums of 4 rows x 8 columns of b are 16 bytes, and one byte
// shuffle looks them up for 32 rows of a. No address depends on the entries.
#pragma once

#include <algorithm>
#include <immintrin.h>
#include <string_view>

#include <bitloom/core/vector.hpp>
#include <bitloom/kernels/operations.hpp>
#include <bitloom/simd/serial.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::simd {

class ShuffleProduct {
 public:
  static constexpr std::string_view name = "AVX2 byte shuffle";

  static Index work_words(Index /*m*/, Index /*k*/, Index /*n*/) { return index_words + table_words; }

  static void multiply(In a, In b, Out c, Update update, Word* work) {
    const Index cols = even_part(b.cols(), block_cols, 2 * tile_cols);
    const Index depth = even_part(a.cols(), block_depth, tile_cols);
    for (Index j = 0; j < b.cols(); j += cols) {
      const Index width = std::min(cols, b.cols() - j);
      for (Index k = 0; k < a.cols(); k += depth) {
        const Index inner = std::min(depth, a.cols() - k);
        multiply_block(a.col_range(k, inner), b.block(k, j, inner, width), c.col_range(j, width),
                       k == 0 ? update : Update::add, work);
      }
    }
  }

 private:
  static constexpr Index tile_rows = 64;
  static constexpr Index tile_cols = 128;
  static constexpr Index block_depth = 256;
  static constexpr Index block_cols = 1024;
  static constexpr Index index_words = block_depth / 4 * tile_rows / 8;
  static constexpr Index table_words = block_depth / 4 * block_cols / 8 * 2;

  /// The bytes of a tile's row that are summed at once.
  static constexpr Index step_bytes = 4;

  /// Transposes the two squares of 16 x 16 bytes that the halves of 16 vectors form.
  [[gnu::always_inline]] static void transpose_halves(__m256i (&v)[16]) {
    const auto deal = [](const __m256i(&from)[4], __m256i(&to)[4]) {
      for (Index i = 0; i < 2; ++i) {
        to[2 * i] = _mm256_unpacklo_epi8(from[i], from[i + 2]);
        to[2 * i + 1] = _mm256_unpackhi_epi8(from[i], from[i + 2]);
      }
    };
    // Two deals at a time mix only four vectors, which keeps them in registers.
    const auto deal_twice = [&](const __m256i* from, __m256i* to) {
      BITLOOM_UNROLL
      for (Index group = 0; group < 4; ++group) {
        __m256i four[4] = {from[group], from[group + 4], from[group + 8], from[group + 12]};
        __m256i dealt[4];
        deal(four, dealt);
        deal(dealt, four);
        for (Index i = 0; i < 4; ++i) to[4 * group + i] = four[i];
      }
    };
    __m256i halfway[16];
    deal_twice(v, halfway);
    deal_twice(halfway, v);
  }

  /// Two words of a row, zero outside the matrix.
  [[gnu::always_inline]] static __m128i load_pair(In matrix, Index row, Index word) {
    if (row >= matrix.rows() || word >= matrix.row_words()) return _mm_setzero_si128();
    const auto* source = reinterpret_cast<const __m128i*>(matrix.row(row) + word);
    return word + 1 < matrix.row_words() ? _mm_loadu_si128(source) : _mm_loadl_epi64(source);
  }

  static void multiply_block(In a, In b, Out c, Update update, Word* work) {
    auto* indices = reinterpret_cast<__m256i*>(work);
    auto* tables = reinterpret_cast<__m128i*>(work + index_words);
    const Index nibbles = ceil_div(a.cols(), 4);
    make_tables(b, tables, nibbles);
    for (Index i = 0; i < a.rows(); i += tile_rows) {
      make_indices(a, i, indices);
      for (Index j = 0; j < c.cols(); j += tile_cols) {
        const __m128i* tile_tables = tables + j / 8 * nibbles;
        for (Index r = i + tile_rows + j / 16; r < std::min(i + tile_rows + j / 16 + 8, c.rows()); ++r) {
          for (Index w = 0; w < c.row_words(); w += line_words) __builtin_prefetch(c.row(r) + w, 1, 2);
        }
        __m256i sums[2][16];
        const Index bytes = ceil_div(std::min(tile_cols, c.cols() - j), word_bits) * 8;
        for (Index byte = 0; byte < bytes; byte += step_bytes) {
          sum_columns(indices, tile_tables + byte * nibbles, nibbles, &sums[0][byte], &sums[1][byte]);
        }
        for (Index byte = bytes; byte < 16; ++byte) sums[0][byte] = sums[1][byte] = _mm256_setzero_si256();
        store_rows(sums[0], c, i, j, update);
        store_rows(sums[1], c, i + 32, j, update);
      }
    }
  }

  /// For each nibble of the inner dimension, a byte for each of 64 rows.
  static void make_indices(In a, Index first_row, __m256i* indices) {
    const __m256i low_nibbles = _mm256_set1_epi8(0x0f);
    for (Index half = 0; half < 2; ++half) {
      const Index top = first_row + 32 * half;
      for (Index word = 0; word < a.row_words(); word += 2) {
        __m256i v[16];
        BITLOOM_UNROLL
        for (Index r = 0; r < 16; ++r) {
          v[r] = _mm256_setr_m128i(load_pair(a, top + r, word), load_pair(a, top + 16 + r, word));
        }
        transpose_halves(v);
        __m256i* target = indices + word * 32 + half;
        BITLOOM_UNROLL
        for (Index byte = 0; byte < 16; ++byte) {
          target[4 * byte] = v[byte] & low_nibbles;
          target[4 * byte + 2] = _mm256_srli_epi16(v[byte], 4) & low_nibbles;
        }
      }
    }
  }

  /// For each step of bytes, for each nibble, a table for each of those bytes. Rows past the end of b are zero, which
  /// cancels the stray bits past the end of a's rows.
  static void make_tables(In b, __m128i* tables, Index nibbles) {
    for (Index nibble = 0; nibble < nibbles; ++nibble) {
      for (Index word = 0; word < b.row_words(); word += 4) {
        __m256i v[16];
        v[0] = _mm256_setzero_si256();
        BITLOOM_UNROLL
        for (Index bit = 0; bit < 4; ++bit) {
          const Index k = 4 * nibble + bit;
          const __m256i row = _mm256_setr_m128i(load_pair(b, k, word), load_pair(b, k, word + 2));
          const Index filled = Index{1} << bit;
          BITLOOM_UNROLL
          for (Index entry = 0; entry < filled; ++entry) v[filled + entry] = v[entry] ^ row;
        }
        transpose_halves(v);
        BITLOOM_UNROLL
        for (Index byte = 0; byte < 16; byte += 2) {
          __m128i* target =
              tables + (8 * word + byte / step_bytes * step_bytes) * nibbles + nibble * step_bytes + byte % step_bytes;
          *reinterpret_cast<__m256i*>(target) = _mm256_permute2x128_si256(v[byte], v[byte + 1], 0x20);
          *reinterpret_cast<__m256i*>(target + 16 * nibbles) = _mm256_permute2x128_si256(v[byte], v[byte + 1], 0x31);
        }
      }
    }
  }

  [[gnu::always_inline]] static void sum_columns(const __m256i* indices, const __m128i* tables, Index nibbles,
                                                 __m256i* upper, __m256i* lower) {
    __m256i sums[2][step_bytes] = {};
    BITLOOM_UNROLL_BY(2)
    for (Index nibble = 0; nibble < nibbles; ++nibble, indices += 2, tables += step_bytes) {
      BITLOOM_UNROLL
      for (Index byte = 0; byte < step_bytes; ++byte) {
        const __m256i table = _mm256_broadcastsi128_si256(tables[byte]);
        sums[0][byte] ^= _mm256_shuffle_epi8(table, indices[0]);
        sums[1][byte] ^= _mm256_shuffle_epi8(table, indices[1]);
      }
    }
    std::copy_n(sums[0], step_bytes, upper);
    std::copy_n(sums[1], step_bytes, lower);
  }

  static void store_rows(__m256i (&v)[16], Out c, Index first_row, Index first_col, Update update) {
    const Index rows = std::min(Index{32}, c.rows() - first_row);
    if (rows <= 0) return;
    transpose_halves(v);
    const Index cols = c.cols() - first_col;
    const Index stride = c.stride();
    Word* target = c.row(first_row) + first_col / word_bits;
    const auto* halves = reinterpret_cast<const __m128i*>(v);
    if (cols >= tile_cols && rows == 32) {
      BITLOOM_UNROLL
      for (Index r = 0; r < 32; ++r) {
        auto* words = reinterpret_cast<__m128i*>(target + r * stride);
        const __m128i sum = halves[r % 16 * 2 + r / 16];
        _mm_storeu_si128(words, update == Update::add ? sum ^ _mm_loadu_si128(words) : sum);
      }
      return;
    }
    for (Index w = 0; w < std::min(Index{2}, words_for(cols)); ++w) {
      const Word mask = low_bits(cols - w * word_bits);
      for (Index r = 0; r < rows; ++r) {
        Word& word = target[r * stride + w];
        const auto sum = static_cast<Word>(halves[r % 16 * 2 + r / 16][w]);
        store_masked(word, update == Update::add ? word ^ sum : sum, mask);
      }
    }
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::simd
