// Copies of one matrix with its columns in other orders, made by gathering rows of its transpose.
#pragma once

#include <bitloom/kernels/batch_operations.hpp>
#include <bitloom/kernels/portable_transpose.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Column j of item k of `out` becomes row orders(k, j) of `columns`. It works in squares of 64 x 64.
struct OrderedCopies {
  /// A vector may be read from any word of it.
  Stack columns;
  IndexLists<const Index> orders;
  Stack out;

  KOKKOS_FUNCTION Index squares() const { return words_for(out.rows) * out.row_words(); }

  /// A device thread turns one square.
  KOKKOS_FUNCTION void operator()(Index index) const { turn_squares<Word>(index / squares(), index % squares()); }

  /// A host thread turns one in each word of a vector.
  KOKKOS_FUNCTION void make_item(Index item) const {
    for (Index first = 0; first < squares(); first += width_of<Wide<Word>>) turn_squares<Wide<Word>>(item, first);
  }

  /// The quicker way for long rows, into a matrix whose `stride` is a multiple of the vector's width. A vector spans
  /// words of a row, so that no word moves alone. `work` has 64 vectors for each word of one.
  KOKKOS_FUNCTION void make_rows(Index item, Word* matrix, Index stride, Word* work) const {
    using Lane = Wide<Word>;
    constexpr Index width = width_of<Lane>;
    const OrderedCopies job = *this;
    auto* const squares = reinterpret_cast<Lane*>(work);
    for (Index word = 0; word < stride; word += width) {
      for (Index top = 0; top < job.out.rows; top += width * word_bits) {
        for (Index j = 0; j < word_bits; ++j) {
          Lane block[width];
          BITLOOM_UNROLL
          for (Index k = 0; k < width; ++k) {
            const Index col = (word + k) * word_bits + j;
            block[k] =
                col < job.out.cols ? load<Lane>(job.columns.row(0, job.orders(item, col)) + top / word_bits) : Lane{};
          }
          turn_words<width / 2>(block);
          BITLOOM_UNROLL
          for (Index k = 0; k < width; ++k) squares[k * word_bits + j] = block[k];
        }
        const Index rows = smaller(width * word_bits, job.out.rows - top);
        for (Index first = 0; first < rows; first += word_bits) turn<Lane>(squares + first);
        for (Index i = 0; i < rows; ++i) store(matrix + (top + i) * stride + word, squares[i]);
      }
    }
  }

 private:
  /// Transposes a square of vectors as words.
  template <int gap, class Lane>
  KOKKOS_FORCEINLINE_FUNCTION static void turn_words([[maybe_unused]] Lane* block) {
    if constexpr (gap > 0) {
      BITLOOM_UNROLL
      for (int k = 0; k < width_of<Lane>; ++k) {
        if ((k & gap) == 0) exchange_items<gap>(block[k], block[k + gap]);
      }
      turn_words<gap / 2>(block);
    }
  }

  template <class Lane>
  KOKKOS_FORCEINLINE_FUNCTION void turn_squares(Index item, Index first) const {
    // Stores of words could otherwise alias the sizes.
    const OrderedCopies job = *this;
    constexpr Index width = width_of<Lane>;
    const Index count = smaller(width, squares() - first);
    const Index across = job.out.row_words();
    Lane lanes[word_bits] = {};
    // A vector may be accessed as its items.
    auto* const words = reinterpret_cast<Word*>(lanes);
    for (Index k = 0; k < count; ++k) {
      const Word* const source = job.columns.data + (first + k) / across;
      const Index left = (first + k) % across * word_bits;
      const Index cols = job.out.cols - left;
      for_each_below<word_bits>(
          cols, [&](Index j) { words[j * width + k] = source[job.orders(item, left + j) * job.columns.stride]; });
    }
    turn<Lane>(lanes);
    for (Index k = 0; k < count; ++k) {
      const Index top = (first + k) / across * word_bits;
      const Index word = (first + k) % across;
      const Word inside = inside_word(job.out.cols, word);
      Word* const target = job.out.row(item, top) + word;
      for_each_below<word_bits>(
          job.out.rows - top, [&](Index i) { store_masked(target[i * job.out.stride], words[i * width + k], inside); });
    }
  }

  /// Calls body(i) for each i below both `count` and `most`. A device keeps its square in registers, which only
  /// constants can index.
  template <Index most, class Body>
  KOKKOS_FORCEINLINE_FUNCTION static void for_each_below(Index count, const Body& body) {
    if constexpr (width_of<Wide<Word>> == 1) {
      BITLOOM_UNROLL
      for (Index i = 0; i < most; ++i) {
        if (i < count) body(i);
      }
    } else {
      const Index end = smaller(count, most);
      BITLOOM_UNROLL_BY(2)
      for (Index i = 0; i < end; ++i) body(i);
    }
  }

  /// Two passes over eight rows at a time, which stay in registers for three steps.
  template <class Lane>
  KOKKOS_FORCEINLINE_FUNCTION static void turn(Lane* rows) {
    for_each_below<8>(8, [&](Index first) { turn_eight<8>(rows + first); });
    for_each_below<8>(8, [&](Index first) { turn_eight<1>(rows + 8 * first); });
  }

  template <int gap, class Lane>
  KOKKOS_FORCEINLINE_FUNCTION static void turn_eight(Lane* rows) {
    BITLOOM_UNROLL
    for (Index i = 0; i < 4; ++i) exchange_halves<4 * gap>(rows[i * gap], rows[(i + 4) * gap]);
    BITLOOM_UNROLL
    for (Index i = 0; i < 4; ++i) exchange_halves<2 * gap>(rows[(i + (i & 2)) * gap], rows[(i + (i & 2) + 2) * gap]);
    BITLOOM_UNROLL
    for (Index i = 0; i < 4; ++i) exchange_halves<gap>(rows[2 * i * gap], rows[(2 * i + 1) * gap]);
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
