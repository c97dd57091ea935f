// The same window on each matrix of a batch.
#pragma once

#include <bitloom/core/arena.hpp>
#include <bitloom/core/view.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

struct Stack {
  Word* data = nullptr;
  Index rows = 0;
  Index cols = 0;
  Index stride = 0;
  Index count = 1;
  /// The words from one matrix to the next.
  Index item_words = 0;

  template <class Space, class Element>
  static Stack of(BasicMatrixView<Space, Element> view) {
    return {const_cast<Word*>(view.data()), view.rows(), view.cols(), view.stride()};
  }

  /// Each row can be read and written in whole vectors, and no stride is a large power of two.
  static Stack in(Arena& arena, Index count, Index rows, Index cols) {
    const Index words = round_up(words_for(cols), widest_words);
    const Index stride = words % 32 == 0 ? words + widest_words : words;
    return {arena.take(count * rows * stride), rows, cols, stride, count, rows * stride};
  }

  KOKKOS_FUNCTION Word* row(Index item, Index i) const { return data + item * item_words + i * stride; }
  KOKKOS_FUNCTION Index row_words() const { return words_for(cols); }

  template <class Space>
  KOKKOS_FUNCTION MatrixView<Space> view(Index item) const {
    return {Unchecked{}, row(item, 0), rows, cols, stride};
  }

  Stack block(Index first_row, Index first_col, Index height, Index width) const {
    return {row(0, first_row) + first_col / word_bits, height, width, stride, count, item_words};
  }

  Stack items(Index first, Index how_many) const { return {row(first, 0), rows, cols, stride, how_many, item_words}; }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
