// Adds sums of up to 64 rows of a small matrix to its other rows, in place and on one thread.
#pragma once

#include <bitloom/core/vector.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Collects which rows gain which sources, and then adds the sources as they were before.
class RowSums {
  using Lane = Wide<Word>;
  static constexpr int width = width_of<Lane>;
  /// A pass is as wide as keeps its tables in L1.
  static constexpr int most_lanes = width == 1 ? 1 : static_cast<int>(smaller(4, 16 / width));

 public:
  static constexpr Index table_words = Index{16} * 16 * most_lanes * width;
  KOKKOS_FUNCTION static constexpr Index work_words(Index rows) { return table_words + 4 * rows; }

  /// `matrix` has up to `rows` rows of `stride` words, a multiple of the vector's width. For each of the `bits`,
  /// sources[bit] is a row.
  KOKKOS_FUNCTION RowSums(Word* matrix, int stride, Word bits, const int* sources, Word* work, int rows)
      : matrix_(matrix),
        sources_(sources),
        bits_(bits),
        tables_(work),
        sums_(work + table_words),
        end_(sums_),
        rest_(sums_ + Index{2} * rows),
        stride_(stride) {}

  /// `row` is to gain the source of each bit of `selector`. A sparse matrix makes no branch here unpredictable.
  KOKKOS_FORCEINLINE_FUNCTION void push(Index row, Word selector) { end_ = append(end_, row * stride_, selector); }

  /// The sources must be zero before `first_word`.
  KOKKOS_FUNCTION void add(int first_word) const {
    if (end_ == sums_) return;
    // Tables cost 16 look-ups a row, and about as much to fill as 32 rows take. Every fourth row is sample enough.
    Index ones = 0;
    for (Index n = 0; n < count(); n += 4) ones += count_ones(sums_[2 * n + 1]);
    add_passes<most_lanes>(first_word / width * width, 4 * ones > 7 * (count() + 32));
  }

 private:
  /// A list holds pairs of a row's offset and its selector, unless that is empty. Returns the list's new end.
  KOKKOS_FORCEINLINE_FUNCTION static Word* append(Word* end, Word offset, Word selector) {
    end[0] = offset;
    end[1] = selector;
    return end + 2 * static_cast<Index>(selector != 0);
  }

  KOKKOS_FUNCTION Index count() const { return (end_ - sums_) / 2; }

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
    for (; word + lanes * width <= stride_; word += lanes * width) {
      if (by_tables) {
        add_by_tables<lanes>(matrix_ + word);
      } else {
        add_in_pairs<lanes>(matrix_ + word);
      }
    }
    if constexpr (lanes > 1) add_passes<lanes - 1>(word, by_tables);
  }

  template <int lanes>
  KOKKOS_FORCEINLINE_FUNCTION static Piece<lanes> piece_at(const Word* words) {
    Piece<lanes> piece{};
    piece.add(words);
    return piece;
  }

  template <int lanes>
  KOKKOS_FORCEINLINE_FUNCTION Piece<lanes> source_of(const Word* columns, int bit) const {
    return piece_at<lanes>(columns + Index{sources_[bit]} * stride_);
  }

  /// Each sweep gives every row two of its sources, since a loop over one row's would be mispredicted.
  template <int lanes>
  KOKKOS_FUNCTION void add_in_pairs(Word* columns) const {
    constexpr Index entry_words = Index{lanes} * width;
    for (Word left = bits_; left != 0; left &= left - 1) {
      source_of<lanes>(columns, lowest_one(left)).put(tables_ + lowest_one(left) * entry_words);
    }
    // lowest_one(0) is 64.
    Piece<lanes>{}.put(tables_ + word_bits * entry_words);
    const Word* entry = sums_;
    for (const Word* end = end_; entry != end; entry = rest_) {
      Word* unfinished = rest_;
      for (; entry != end; entry += 2) {
        const Word offset = entry[0];
        const Word first = entry[1];
        const Word second = first & (first - 1);
        Piece<lanes> sum = piece_at<lanes>(columns + offset);
        sum.add(tables_ + lowest_one(first) * entry_words);
        sum.add(tables_ + lowest_one(second) * entry_words);
        sum.put(columns + offset);
        unfinished = append(unfinished, offset, second & (second - 1));
      }
      end = unfinished;
    }
  }

  /// A power of two, so that a look-up's offset is a shift and a mask.
  template <int lanes>
  static constexpr Index table_step = Index{lanes == 3 ? 4 : lanes} * width;

  /// Four Russians, with the 16 sums of every four sources.
  template <int lanes>
  KOKKOS_FUNCTION void add_by_tables(Word* columns) const {
    constexpr Index entry_words = table_step<lanes>;
    for (int table = 0; table < 16; ++table) tabulate<lanes>(columns, 4 * table, tables_ + 16 * entry_words * table);
    for (const Word* entry = sums_; entry != end_; entry += 2) {
      Word* const row = columns + entry[0];
      Word selector = entry[1];
      Piece<lanes> sum = piece_at<lanes>(row);
      // Offsets in bytes, and four tables a turn, keep a look-up at two scalar instructions and spill nothing.
      constexpr Word entry_bytes = entry_words * sizeof(Word);
      const auto* table = reinterpret_cast<const char*>(tables_);
      BITLOOM_UNROLL_BY(1)
      for (int turn = 0; turn < 4; ++turn, selector >>= 16, table += 64 * entry_bytes) {
        const Word offsets = selector * entry_bytes;
        BITLOOM_UNROLL
        for (int k = 0; k < 4; ++k) {
          sum.add(reinterpret_cast<const Word*>(table + (offsets >> 4 * k & 15 * entry_bytes)) + 16 * entry_words * k);
        }
      }
      sum.put(row);
    }
  }

  /// In Gray-code order, so that each entry is the one before plus a source.
  template <int lanes>
  KOKKOS_FORCEINLINE_FUNCTION void tabulate(const Word* columns, int first_bit, Word* table) const {
    Piece<lanes> source[4] = {};
    BITLOOM_UNROLL
    for (int k = 0; k < 4; ++k) {
      if ((bits_ & bit_of(first_bit + k)) != 0) source[k] = source_of<lanes>(columns, first_bit + k);
    }
    Piece<lanes> sum{};
    sum.put(table);
    BITLOOM_UNROLL
    for (Index step = 1; step < 16; ++step) {
      const int changed =
          static_cast<int>(step % 2 == 0) + static_cast<int>(step % 4 == 0) + static_cast<int>(step == 8);
      BITLOOM_UNROLL
      for (int i = 0; i < lanes; ++i) sum.lane[i] ^= source[changed].lane[i];
      sum.put(table + (step ^ step >> 1) * table_step<lanes>);
    }
  }

  Word* matrix_;
  const int* sources_;
  Word bits_;
  Word* tables_;
  Word* sums_;
  Word* end_;
  Word* rest_;
  int stride_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
