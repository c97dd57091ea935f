// Adds sums of up to 64 rows of a small matrix to its other rows, in place and on one thread.
#pragma once

#include <bitloom/core/vector.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Row targets[n] gains row sources[bit], as it was before, for each bit of selectors[n].
struct RowSums {
  /// Rows of `stride` words, a multiple of the vector's width.
  Word* matrix;
  int stride;
  /// The bits that have a source.
  Word bits;
  const int* sources;
  const Word* selectors;
  const Word* targets;
  int count;
  /// table_words of work space.
  Word* tables;

  using Lane = Wide<Word>;
  static constexpr int width = width_of<Lane>;
  /// A pass is as wide as keeps its tables in L1.
  static constexpr int most_lanes = width == 1 ? 1 : static_cast<int>(smaller(4, 16 / width));
  static constexpr int table_words = 16 * 16 * most_lanes * width;

  /// The sources must be zero before `first_word`.
  KOKKOS_FUNCTION void add(int first_word) const {
    int ones = 0;
    for (int n = 0; n < count; ++n) ones += count_ones(selectors[n]);
    // Tables cost 16 look-ups a row, and about as much again to fill as 32 rows take.
    const bool by_tables = ones > 6 * (count + 32);
    add_passes<most_lanes>(first_word / width * width, by_tables);
  }

 private:
  template <int lanes>
  struct Piece {
    Lane lane[lanes];

    KOKKOS_FORCEINLINE_FUNCTION void add(const Word* words) {
      BITLOOM_UNROLL
      for (Index i = 0; i < lanes; ++i) lane[i] ^= load<Lane>(words + i * width);
    }

    KOKKOS_FORCEINLINE_FUNCTION void put(Word* words) const {
      BITLOOM_UNROLL
      for (Index i = 0; i < lanes; ++i) store(words + i * width, lane[i]);
    }
  };

  template <int lanes>
  KOKKOS_FUNCTION void add_passes(int word, bool by_tables) const {
    for (; word + lanes * width <= stride; word += lanes * width) {
      if (by_tables) {
        add_by_tables<lanes>(matrix + word);
      } else {
        add_one_by_one<lanes>(matrix + word);
      }
    }
    if constexpr (lanes > 1) add_passes<lanes - 1>(word, by_tables);
  }

  template <int lanes>
  KOKKOS_FORCEINLINE_FUNCTION Piece<lanes> piece_of(const Word* columns, Index row) const {
    Piece<lanes> piece{};
    piece.add(columns + row * stride);
    return piece;
  }

  template <int lanes>
  KOKKOS_FUNCTION void add_one_by_one(Word* columns) const {
    constexpr Index entry_words = Index{lanes} * width;
    for (Word left = bits; left != 0; left &= left - 1) {
      piece_of<lanes>(columns, sources[lowest_one(left)]).put(tables + lowest_one(left) * entry_words);
    }
    for (int n = 0; n < count; ++n) {
      const auto row = static_cast<Index>(targets[n]);
      Piece<lanes> sum = piece_of<lanes>(columns, row);
      for (Word left = selectors[n]; left != 0; left &= left - 1) sum.add(tables + lowest_one(left) * entry_words);
      sum.put(columns + row * stride);
    }
  }

  /// Four Russians, with the 16 sums of every four sources.
  template <int lanes>
  KOKKOS_FUNCTION void add_by_tables(Word* columns) const {
    constexpr Index entry_words = Index{lanes} * width;
    for (int table = 0; table < 16; ++table) tabulate<lanes>(columns, 4 * table, tables + 16 * entry_words * table);
    for (int n = 0; n < count; ++n) {
      const auto row = static_cast<Index>(targets[n]);
      const Word selector = selectors[n];
      Piece<lanes> sum = piece_of<lanes>(columns, row);
      BITLOOM_UNROLL
      for (Word table = 0; table < 16; ++table) {
        sum.add(tables + 16 * entry_words * table + (selector >> 4 * table & 15) * entry_words);
      }
      sum.put(columns + row * stride);
    }
  }

  /// In Gray-code order, so that each entry is the one before plus a source.
  template <int lanes>
  KOKKOS_FORCEINLINE_FUNCTION void tabulate(const Word* columns, int first_bit, Word* table) const {
    Piece<lanes> source[4] = {};
    BITLOOM_UNROLL
    for (int k = 0; k < 4; ++k) {
      if ((bits & bit_of(first_bit + k)) != 0) source[k] = piece_of<lanes>(columns, sources[first_bit + k]);
    }
    Piece<lanes> sum{};
    sum.put(table);
    BITLOOM_UNROLL
    for (Index step = 1; step < 16; ++step) {
      const int changed = static_cast<int>(step % 2 == 0) + static_cast<int>(step % 4 == 0) + static_cast<int>(step == 8);
      BITLOOM_UNROLL
      for (int i = 0; i < lanes; ++i) sum.lane[i] ^= source[changed].lane[i];
      sum.put(table + (step ^ step >> 1) * lanes * width);
    }
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
