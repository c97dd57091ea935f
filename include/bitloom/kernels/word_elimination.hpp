// Gauss-Jordan elimination of one word of columns on one thread, a vector of rows at a time.
#pragma once

#include <bitloom/core/mask.hpp>
#include <bitloom/core/vector.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Words of many rows, laid out so that a vector spans adjacent rows.
struct Strips {
  /// Word w of row i is words[w * height + i].
  Word* words;
  /// For each row, all ones until it becomes a pivot, and then zero.
  Word* free;
  /// A multiple of the vector's width. Rows that fill it up are zero.
  int height;
};

/// Takes the rows in order, and makes each one's first open column a pivot. Nothing has to be searched for, and no
/// branch depends on a single row. The other `count - 1` strips follow the first.
///
/// As in ReducePanel, a column with a pivot ends as the row operations: its bit says whether the pivot's row, as it
/// was before the call, has been added.
template <int count>
class WordElimination {
 public:
  /// Returns the columns of `open` that got a pivot, and sets pivot_rows[bit] for each. Unless `upwards`, the rows
  /// above a pivot may keep their ones.
  KOKKOS_FUNCTION static Word run(const Strips strips, const Word open, bool upwards, int* pivot_rows) {
    Word left = open;
    for (int first = 0; first < strips.height && left != 0; first += width) {
      Word candidates = 0;
      for (int i = first; i < first + width; ++i) candidates |= strips.words[i] & strips.free[i];
      if ((candidates & left) == 0) continue;

      Step steps[width];
      Rows own = load_rows(strips, first);
      const Lane found = find_steps<0>(own, load<Lane>(strips.free + first) & left, steps);
      for (int top = upwards ? 0 : first + width; top < strips.height; top += width) {
        if (top == first) continue;
        Rows rows = load_rows(strips, top);
        BITLOOM_UNROLL
        for (const Step& step : steps) apply(step, rows);
        store_rows(strips, top, rows);
      }
      store_rows(strips, first, own);

      Word bits[width];
      store(bits, found);
      for (int k = 0; k < width; ++k) {
        if (bits[k] == 0) continue;
        pivot_rows[lowest_one(bits[k])] = first + k;
        strips.free[first + k] = 0;
        left ^= bits[k];
      }
    }
    return open ^ left;
  }

 private:
  using Lane = Wide<Word>;
  static constexpr int width = width_of<Lane>;

  struct Rows {
    Lane word[count];
  };

  /// Adds `change` to the rows that have `bit`. A row that gave no pivot has no bit.
  struct Step {
    Lane bit;
    Rows change;
  };

  template <int k>
  struct Item {
    KOKKOS_FUNCTION static constexpr int source(int /*i*/, int /*width*/) { return k; }
  };

  /// Item k of the first vector among those of the second.
  template <int k>
  struct OnlyItem {
    KOKKOS_FUNCTION static constexpr int source(int i, int items) { return i == k ? i : i + items; }
  };

  /// Eliminates among one vector of rows, from its k-th on, and returns the pivot of each.
  template <int k>
  KOKKOS_FORCEINLINE_FUNCTION static Lane find_steps(Rows& rows, Lane open, Step* steps) {
    const Lane lowest = lowest_bit<Lane>(rows.word[0] & open);
    const Lane own = shuffle<OnlyItem<k>>(lowest, Lane{});
    steps[k].bit = shuffle<Item<k>>(lowest, lowest);
    rows.word[0] ^= own;
    BITLOOM_UNROLL
    for (int w = 0; w < count; ++w) steps[k].change.word[w] = shuffle<Item<k>>(rows.word[w], rows.word[w]);
    apply(steps[k], rows);
    if constexpr (k + 1 < width) {
      return own | find_steps<k + 1>(rows, open & ~steps[k].bit, steps);
    } else {
      return own;
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION static void apply(const Step& step, Rows& rows) {
    const auto lacks_bit = (rows.word[0] & step.bit) == 0;
    BITLOOM_UNROLL
    for (int w = 0; w < count; ++w) {
      // A choice is one instruction where there are mask registers, and three without.
      if constexpr (width == 1 || width == widest_words) {
        rows.word[w] = lacks_bit ? rows.word[w] : rows.word[w] ^ step.change.word[w];
      } else {
        rows.word[w] ^= step.change.word[w] & ~Lane(lacks_bit);
      }
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION static Rows load_rows(const Strips& strips, Index first) {
    Rows rows;
    BITLOOM_UNROLL
    for (Index w = 0; w < count; ++w) rows.word[w] = load<Lane>(strips.words + w * strips.height + first);
    return rows;
  }

  KOKKOS_FORCEINLINE_FUNCTION static void store_rows(const Strips& strips, Index first, const Rows& rows) {
    BITLOOM_UNROLL
    for (Index w = 0; w < count; ++w) store(strips.words + w * strips.height + first, rows.word[w]);
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
