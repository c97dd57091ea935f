// Gauss-Jordan elimination in which no branch or address depends on an entry. The pivot of column c ends in row c.
//
// Panels of 64 columns are reduced with masks. Everything else is two products a block: one picks the pivot rows out
// with a matrix of selectors, and one adds their multiples to every row.
#pragma once

#include <algorithm>

#include <bitloom/kernels/engine.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

struct ClearStack {
  Stack stack;
  KOKKOS_FUNCTION void operator()(Index item, Index row, Index word, Word mask) const {
    store_masked(stack.row(item, row)[word], 0, mask);
  }
};

/// Makes the columns of a window unit vectors, from the matrix's column `first`.
struct SetUnitColumns {
  Stack stack;
  Index corner;
  Index first;

  KOKKOS_FUNCTION void operator()(Index item, Index row, Index word, Word mask) const {
    const Index col = corner + word * word_bits;
    store_masked(stack.row(item, row)[word], IdentityWord{}(row, col >> 6), mask & ~low_bits(first - col));
  }
};

template <class Space>
class SecretElimination {
 public:
  SecretElimination(Arena& arena, Index count, Index rows, Index cols)
      : failed(arena.take(count)),
        panel_work_(arena.take(count * SecretPanel::work_words(rows))),
        selectors_(Stack::in(arena, count, rows, rows)),
        picked_(Stack::in(arena, count, widest_block, stops_early ? std::min(cols, strip_width) : cols)) {}

  /// Turns columns [first, end) of each matrix into unit vectors; those before `first` already are. Where that is
  /// impossible it sets `failed`, and the matrix holds arbitrary bits. Returns false if it gave up for that reason.
  template <class Engine>
  bool reduce(const Engine& engine, const Stack& a, Index first, Index end) const {
    const Run<Engine> run{*this, engine, a, first, end};
    // Wide blocks pass over the matrix less often, but take more launches.
    const Index block_width = stops_early || a.count >= 8 ? widest_block : word_bits;
    const Index start = first / word_bits * word_bits;
    const Index right = stops_early ? std::min(a.cols, round_up(end, word_bits)) : a.cols;
    for (Index block = start; block < end; block += block_width) {
      run.factor(block, block + block_width);
      if (stops_early && a.count == 1 && engine.read(failed) != 0) return false;
      run.apply(block, block + block_width, std::min(block + block_width, round_up(end, word_bits)), right);
    }
    for (Index col = right; col < a.cols; col += strip_width) {
      for (Index block = start; block < end; block += block_width) {
        run.apply(block, block + block_width, col, std::min(col + strip_width, a.cols));
      }
    }
    const Stack left = a.block(0, start, a.rows, end - start);
    engine.each_word(left, SetUnitColumns{left, start, first});
    return true;
  }

  /// A mask for each matrix, which the caller sets at first.
  Word* failed;

 private:
  /// The host leaves the columns right of the pivots until it knows that it will succeed, and then takes them in strips
  /// that stay in cache. A device would lose more to the extra launches than it could save.
  static constexpr bool stops_early = on_host<Space>;
  static constexpr Index widest_block = stops_early ? 256 : 512;
  static constexpr Index strip_width = 1024;

  /// Blocks start at multiples of 64 columns, and are cut to [first, end).
  template <class Engine>
  struct Run {
    const SecretElimination& work;
    const Engine& engine;
    const Stack& a;
    Index first;
    Index end;

    Stack selectors(Index block, Index count) const {
      return work.selectors_.items(0, a.count).block(block, 0, count, a.rows);
    }

    void factor(Index block, Index block_end) const {
      block_end = std::min(block_end, end);
      if (block_end - block <= word_bits) {
        return engine.reduce_panel({a.block(0, block, a.rows, std::min(word_bits, a.cols - block)),
                                    selectors(block, block_end - block), block, std::max(block, first), block_end,
                                    work.failed, work.panel_work_});
      }
      const Index middle = block + round_up((block_end - block + 1) / 2, word_bits);
      factor(block, middle);
      apply(block, middle, middle, std::min(a.cols, round_up(block_end, word_bits)));
      factor(middle, block_end);
      apply(middle, block_end, block, middle);
    }

    /// Applies a block's row operations to columns [left, right).
    void apply(Index block, Index block_end, Index left, Index right) const {
      block_end = std::min(block_end, end);
      const Index count = block_end - block;
      // No selector marks a row above its own. The tensor cores want their factor to start on a pair of words.
      const Index top = block / 128 * 128;
      for (Index col = left; col < right; col += work.picked_.cols) {
        const Index width = std::min(work.picked_.cols, right - col);
        const Stack picked = work.picked_.items(0, a.count).block(0, 0, count, width);
        engine.multiply(selectors(block, count).block(0, top, count, a.rows - top),
                        a.block(top, col, a.rows - top, width), picked, Update::assign);
        const Stack pivot_rows = a.block(std::max(block, first), col, block_end - std::max(block, first), width);
        engine.each_word(pivot_rows, ClearStack{pivot_rows});
        engine.multiply(a.block(0, block, a.rows, count), picked, a.block(0, col, a.rows, width), Update::add);
      }
    }
  };

  Word* panel_work_;
  Stack selectors_;
  Stack picked_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
