// The operations on secret matrices, and their portable kernels. In these no branch or address depends on an entry.
// Each works on every matrix of a batch.
#pragma once

#include <string_view>

#include <bitloom/core/mask.hpp>
#include <bitloom/core/stack.hpp>
#include <bitloom/core/team.hpp>
#include <bitloom/kernels/operations.hpp>
#include <bitloom/kernels/portable_transpose.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// (a, b, c, update), three Stacks: as Multiply.
struct SecretMultiply {
  static constexpr std::string_view name = "constant-time multiply";
};

/// Each call makes `run_words` of a row of c, by adding every row of b under a mask.
template <int run_words>
struct MaskedProduct {
  Stack a;
  Stack b;
  Stack c;
  Update update;

  KOKKOS_FUNCTION Index runs() const { return ceil_div(c.row_words(), run_words); }
  Index calls() const { return c.count * c.rows * runs(); }

  KOKKOS_FUNCTION void operator()(Index index) const {
    const Index first = index % runs() * run_words;
    const Index row = index / runs() % c.rows;
    const Index item = index / runs() / c.rows;
    const Index words = smaller(run_words, c.row_words() - first);
    Word* target = c.row(item, row) + first;
    Word sum[run_words];
    for (Index w = 0; w < words; ++w) sum[w] = update == Update::add ? target[w] : 0;
    for (Index k = 0; k < a.cols; ++k) {
      const Word picked = mask_of_low_bit(a.row(item, row)[k >> 6] >> (k & 63));
      const Word* source = b.row(item, k) + first;
      for (Index w = 0; w < words; ++w) sum[w] ^= picked & source[w];
    }
    for (Index w = 0; w < words; ++w) store_masked(target[w], sum[w], low_bits(c.cols - (first + w) * word_bits));
  }
};

struct SecretPanel {
  /// Up to 64 columns of all the rows. Column `bit` of it is column `corner + bit` of the matrix.
  Stack entries;
  /// A row for each of those columns below `end`, with a bit for each row of `entries`.
  Stack selectors;
  Index corner;
  /// The columns of the matrix to eliminate.
  Index first;
  Index end;
  /// For each matrix, set to all ones if one of them has no pivot.
  Word* failed;
  /// work_words(rows) for each matrix.
  Word* work;

  KOKKOS_FUNCTION static constexpr Index work_words(Index rows) { return words_for(rows) * (word_bits + widest_words); }
};

/// (panel): Gauss-Jordan elimination in place, with the pivot of column c in row c.
///
/// Where row c has a zero there, the first row below it that has a one is added to it. Selector c marks the one or two
/// rows that made up the pivot; those before `first` are zero. Each eliminated column ends as the coefficients of its
/// pivot in every row. So the same operations can be applied to other columns x: take y = selectors * x, clear the
/// rows of x from `first` to `end`, and add entries * y.
struct ReduceSecretPanel {
  static constexpr std::string_view name = "constant-time panel";
};

/// Holds each 64 rows transposed, so that a pivot is the lowest bit of a column and a vector spans several columns.
struct ColumnwisePanel {
  static constexpr int team_size = word_bits;

  SecretPanel panel;

  template <class Team>
  KOKKOS_FUNCTION void operator()(const Team& team, Index item) const {
    const Stack& entries = panel.entries;
    const auto words = static_cast<int>(words_for(entries.rows));
    Word* squares = panel.work + item * SecretPanel::work_words(entries.rows);
    team.for_each(words, [&](Index w) {
      Word square[word_bits];
      for (Index i = 0; i < word_bits; ++i) square[i] = 64 * w + i < entries.rows ? *entries.row(item, 64 * w + i) : 0;
      transpose_square<word_bits>(square);
      for (Index j = 0; j < word_bits; ++j) squares[64 * w + j] = square[j];
      for (Index c = panel.corner; c < panel.end; ++c) panel.selectors.row(item, c - panel.corner)[w] = 0;
    });
    for (Index c = panel.first; c < panel.end; ++c) {
      const Step step{squares, squares + word_bits * words, panel.selectors.row(item, c - panel.corner), words, c >> 6,
                      c & 63};
      once(team, [&] { panel.failed[item] |= step.choose_pivot(); });
      team.for_each(word_bits / step_columns, [&](int group) { step.eliminate(group * step_columns); });
    }
    team.for_each(words, [&](Index w) {
      Word square[word_bits];
      for (Index j = 0; j < word_bits; ++j) square[j] = squares[64 * w + j];
      transpose_square<word_bits>(square);
      for (Index i = 0; i < smaller(word_bits, entries.rows - 64 * w); ++i) {
        store_masked(*entries.row(item, 64 * w + i), square[i], low_bits(entries.cols));
      }
    });
  }

 private:
  using Lane = Wide<Word>;
  static constexpr int step_lanes = width_of<Lane> > 1 ? 4 : 1;
  static constexpr int step_columns = step_lanes * width_of<Lane>;

  struct Step {
    Word* squares;
    /// A copy of the pivot's column, without the pivot's own row.
    Word* column;
    Word* selector;
    Index words;
    Index word;
    Index bit;

    /// Returns all ones if there is none.
    KOKKOS_FUNCTION Word choose_pivot() const {
      for (Index w = 0; w < words; ++w) column[w] = squares[64 * w + bit];
      Word searching = all_ones;
      for (Index w = word; w < words; ++w) {
        const Word ones = w == word ? column[w] & ~low_bits(bit) : column[w];
        selector[w] = lowest_bit(ones) & searching;
        searching &= mask_if_zero(ones);
      }
      selector[word] |= bit_of(bit);
      column[word] &= ~bit_of(bit);
      return searching;
    }

    KOKKOS_FUNCTION void eliminate(int first_column) const {
      // Stores to the squares could otherwise alias these.
      const Step at = *this;
      Word* const start = at.squares + first_column;
      Lane pivot[step_lanes] = {};
      for (Index w = at.word; w < at.words; ++w) {
        BITLOOM_UNROLL
        for (Index i = 0; i < step_lanes; ++i)
          pivot[i] ^= load<Lane>(start + 64 * w + i * width_of<Lane>) & at.selector[w];
      }
      BITLOOM_UNROLL
      for (Index i = 0; i < step_lanes; ++i) {
        Word* own_row = start + 64 * at.word + i * width_of<Lane>;
        pivot[i] = mask_of_parity(pivot[i]);
        store(own_row, choose(broadcast<Lane>(bit_of(at.bit)), pivot[i], load<Lane>(own_row)));
        const Lane numbers = item_numbers<Lane>() + static_cast<Word>(first_column + i * width_of<Lane>);
        pivot[i] &= ~mask_if_zero(numbers ^ static_cast<Word>(at.bit));
      }
      for (Index w = 0; w < at.words; ++w) {
        const Word rows = at.column[w];
        BITLOOM_UNROLL
        for (Index i = 0; i < step_lanes; ++i) {
          Word* target = start + 64 * w + i * width_of<Lane>;
          store(target, load<Lane>(target) ^ (pivot[i] & rows));
        }
      }
    }
  };
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
