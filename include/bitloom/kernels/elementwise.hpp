// Kernels that touch each word once. They run at memory speed as they are, so no back end replaces them.
#pragma once

#include <bitloom/core/launch.hpp>
#include <bitloom/core/view.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Sets each word of `out` to source(row, word).
template <class Space, class Source>
struct AssignWord {
  MatrixView<Space> out;
  Source source;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index row, Index word, Word mask) const {
    store_masked(out.row(row)[word], source(row, word), mask);
  }
};

template <class Space, class Source>
void assign_words(const Context<Space>& context, const char* label, Output<Space> out, const Source& source) {
  for_each_word(context, label, out.rows(), out.cols(), AssignWord<Space, Source>{out, source});
}

struct ConstantWord {
  Word value;
  KOKKOS_FUNCTION Word operator()(Index /*row*/, Index /*word*/) const { return value; }
};

struct IdentityWord {
  KOKKOS_FUNCTION Word operator()(Index row, Index word) const { return row >> 6 == word ? bit_of(row) : 0; }
};

template <class Space>
struct SameWord {
  ConstMatrixView<Space> a;
  KOKKOS_FUNCTION Word operator()(Index row, Index word) const { return a.row(row)[word]; }
};

template <class Space>
struct SumWord {
  ConstMatrixView<Space> a;
  ConstMatrixView<Space> b;
  KOKKOS_FUNCTION Word operator()(Index row, Index word) const { return a.row(row)[word] ^ b.row(row)[word]; }
};

template <class Space>
struct SelectedRowWord {
  ConstMatrixView<Space> a;
  const Index* rows;
  KOKKOS_FUNCTION Word operator()(Index row, Index word) const { return rows[row] < 0 ? 0 : a.row(rows[row])[word]; }
};

template <class Space>
struct FlipDiagonal {
  MatrixView<Space> a;
  Index first_col;
  KOKKOS_FUNCTION void operator()(Index i) const { a.flip(i, first_col + i); }
};

template <class Space>
void clear(const Context<Space>& context, Output<Space> out) {
  assign_words(context, "bitloom::clear", out, ConstantWord{0});
}

template <class Space>
void copy_words(const Context<Space>& context, Input<Space> a, Output<Space> out) {
  assign_words(context, "bitloom::copy", out, SameWord<Space>{a});
}

/// `out` may be `a` or `b`.
template <class Space>
void add_words(const Context<Space>& context, Input<Space> a, Input<Space> b, Output<Space> out) {
  assign_words(context, "bitloom::add", out, SumWord<Space>{a, b});
}

/// Row i of `out` becomes row rows[i] of `a`, or zero where that is negative. `rows` is in the memory of `Space`.
template <class Space>
void gather_rows(const Context<Space>& context, Input<Space> a, const Index* rows, Output<Space> out) {
  assign_words(context, "bitloom::gather_rows", out, SelectedRowWord<Space>{a, rows});
}

/// Flips the diagonal that starts in row 0 at `first_col`.
template <class Space>
void add_identity(const Context<Space>& context, Output<Space> a, Index first_col = 0) {
  const Index length = smaller(a.rows(), a.cols() - first_col);
  for_each_index(context, "bitloom::add_identity", length, 1, FlipDiagonal<Space>{a, first_col});
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
