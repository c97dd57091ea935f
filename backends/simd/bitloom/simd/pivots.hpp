// The pivot search on the host. The candidates are eliminated a word of columns at a time: that word in a contiguous
// array, a vector of rows a step, and then their other words by one product.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>

#include <bitloom/core/scratch.hpp>
#include <bitloom/kernels/operations.hpp>
#include <bitloom/simd/serial.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::simd {

template <class Space>
class PivotSearch {
 public:
  PivotSearch(Context<Space>& context, const Panel<Space>& panel)
      : context_(context),
        panel_(panel),
        words_(panel.entries.row_words()),
        storage_(context, (capacity + word_bits) * line_words) {
    for (Index col = 0; col < panel.entries.cols(); ++col) {
      if (panel.pivot_rows[col] == no_pivot) open_[col >> 6] |= bit_of(col);
    }
  }

  PivotRound run(Output<Space> transform, Index first_row) {
    const Index next_row = gather_candidates(first_row);
    for (Index word = 0; word < words_; ++word) eliminate_word(word);
    if (found_ < transform.rows()) assign_words(context_, "bitloom::panel::identity", transform, IdentityWord{});
    for (Index i = 0; i < count_; ++i) {
      if (chosen_[i]) copy_row(candidate(i), transform.row(pivot_col_[i]));
    }
    return {found_, next_row};
  }

 private:
  static constexpr Index capacity = panel_width<Space> + spare_candidates;

  Word* candidate(Index i) const { return storage_.data() + i * line_words; }
  Word* pivot_copy(Index bit) const { return candidate(capacity + bit); }

  void copy_row(const Word* source, Word* target) const {
    if (words_ == line_words) {
      for (Index w = 0; w < line_words; ++w) target[w] = source[w];
    } else {
      for (Index w = 0; w < line_words; ++w) {
        if (w < words_) target[w] = source[w];
      }
    }
  }

  Index gather_candidates(Index row) {
    const MatrixView<Space> entries = panel_.entries;
    const Index wanted = entries.cols() + spare_candidates;
    for (; row < entries.rows() && count_ < wanted; ++row) {
      if (row + 16 < entries.rows()) __builtin_prefetch(entries.row(row + 16));
      if (panel_.taken.get(0, row)) continue;
      Word open_ones = 0;
      for (Index w = 0; w < words_; ++w) open_ones |= entries.row(row)[w] & open_[w];
      if (open_ones == 0) continue;
      copy_row(entries.row(row), candidate(count_));
      source_row_[count_++] = row;
    }
    return row;
  }

  /// Taking the rows in order, each with its first open column, picks the same pivots as taking the columns in order.
  void eliminate_word(Index word) {
    const Index padded = round_up(count_, line_words);
    alignas(64) std::array<Word, capacity> column;
    for (Index i = 0; i < padded; ++i) column[i] = i < count_ ? candidate(i)[word] : 0;
    const Index found_before = found_;
    if (words_ > 1) std::fill_n(pivot_copy(0), word_bits * line_words, 0);
    for (Index i = 0; i < count_ && open_[word] != 0; ++i) {
      const Word pivot_word = column[i];
      if (chosen_[i] || (pivot_word & open_[word]) == 0) continue;
      const int bit = lowest_one(pivot_word & open_[word]);
      const Word change = pivot_word ^ bit_of(bit);
      for (Index first = 0; first < padded; first += line_words) {
        for (Index j = first; j < first + line_words; ++j) column[j] ^= (column[j] & bit_of(bit)) != 0 ? change : 0;
      }
      column[i] = pivot_word;
      choose(i, word * word_bits + bit);
    }
    if (found_ == found_before) return;
    if (words_ > 1) {
      // The word now says which of the pivot rows, as they were, make up each row.
      const Index cols = round_up(words_, words_ > 2 ? line_words : 1) * word_bits;
      run_multiply(context_, {Unchecked{}, column.data(), count_, word_bits, 1},
                   {Unchecked{}, pivot_copy(0), word_bits, cols, line_words},
                   {Unchecked{}, candidate(0), count_, cols, line_words}, Update::add);
    }
    for (Index i = 0; i < count_; ++i) candidate(i)[word] = column[i];
  }

  void choose(Index i, Index col) {
    if (words_ > 1) {
      std::copy_n(candidate(i), line_words, pivot_copy(col & 63));
      std::fill_n(candidate(i), line_words, 0);
    }
    chosen_[i] = true;
    pivot_col_[i] = static_cast<std::int16_t>(col);
    open_[col >> 6] ^= bit_of(col);
    ++found_;
    panel_.record_pivot(source_row_[i], col);
  }

  Context<Space>& context_;
  const Panel<Space>& panel_;
  Index words_;
  /// The candidates, then the current word's pivot rows: a cache line each.
  Scratch<Word, Space> storage_;
  Index count_ = 0;
  Index found_ = 0;
  /// The columns without a pivot.
  std::array<Word, line_words> open_{};
  std::bitset<capacity> chosen_;
  std::array<Index, capacity> source_row_;
  std::array<std::int16_t, capacity> pivot_col_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::simd
