// The contracts of operations.hpp as plain loops on the host, which share nothing with any back end.
#pragma once

#include <bitloom/core/scratch.hpp>
#include <bitloom/kernels/operations.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::reference {

inline void add_row(const Word* source, Word* target, Index cols) {
  for (Index w = 0; w < words_for(cols); ++w) target[w] ^= source[w] & low_bits(cols - w * word_bits);
}

inline void multiply(Input<Host> a, Input<Host> b, Output<Host> c, Update update) {
  for (Index i = 0; i < a.rows(); ++i) {
    if (update == Update::assign) add_row(c.row(i), c.row(i), c.cols());
    for (Index k = 0; k < a.cols(); ++k) {
      if (a.get(i, k)) add_row(b.row(k), c.row(i), c.cols());
    }
  }
}

inline void transpose(Input<Host> a, Output<Host> out) {
  for (Index i = 0; i < a.rows(); ++i) {
    for (Index j = 0; j < a.cols(); ++j) out.set(j, i, a.get(i, j));
  }
}

inline void reduce_panel(const Panel<Host>& panel) {
  const MatrixView<Host> entries = panel.entries;
  for (Index col = 0; col < entries.cols(); ++col) {
    Index pivot = 0;
    while (pivot < entries.rows() && (panel.taken.get(0, pivot) || !entries.get(pivot, col))) ++pivot;
    if (pivot == entries.rows()) continue;
    // This clears the pivot's own entry, so the rows that it is added to keep a one as the record of that.
    panel.record_pivot(pivot, col);
    for (Index row = 0; row < entries.rows(); ++row) {
      if (entries.get(row, col)) add_row(entries.row(pivot), entries.row(row), entries.cols());
    }
  }
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::reference
