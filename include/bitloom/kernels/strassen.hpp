// Strassen-Winograd on top of any cubic product kernel.
#pragma once

#include <algorithm>

#include <bitloom/core/scratch.hpp>
#include <bitloom/kernels/elementwise.hpp>
#include <bitloom/kernels/operations.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

template <class View>
struct Quadrants {
  View q11, q12, q21, q22;

  /// The quadrants of the top-left 2 `rows` x 2 `cols` of `whole`.
  static Quadrants of(const View& whole, Index rows, Index cols) {
    return {whole.block(0, 0, rows, cols), whole.block(0, cols, rows, cols), whole.block(rows, 0, rows, cols),
            whole.block(rows, cols, rows, cols)};
  }
};

/// Winograd's sums that spread four products over the quadrants of c, in one pass; or their inverse, which lets the
/// products be added to what c already holds.
template <class Space, bool inverse>
struct SpreadProducts {
  Quadrants<MatrixView<Space>> c;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index row, Index word, Word /*mask*/) const {
    const Word c11 = c.q11.row(row)[word];
    const Word c12 = c.q12.row(row)[word];
    const Word c21 = c.q21.row(row)[word];
    const Word c22 = c.q22.row(row)[word];
    if constexpr (inverse) {
      c.q12.row(row)[word] = c11 ^ c12 ^ c21 ^ c22;
      c.q21.row(row)[word] = c12 ^ c22;
      c.q22.row(row)[word] = c21 ^ c22;
    } else {
      c.q12.row(row)[word] = c11 ^ c12 ^ c22;
      c.q21.row(row)[word] = c11 ^ c12 ^ c21;
      c.q22.row(row)[word] = c11 ^ c12 ^ c21 ^ c22;
    }
  }
};

/// Recurses while every dimension is at least `cutoff`, then calls cubic(a, b, c, update).
/// A level needs a quarter of a and a quarter of b as work space.
template <class Space, class Cubic>
class Strassen {
 public:
  Strassen(Context<Space>& context, Index cutoff, Cubic cubic) : context_(context), cutoff_(cutoff), cubic_(cubic) {}

  void multiply(Input<Space> a, Input<Space> b, Output<Space> c, Update update) const {
    const Index m = a.rows();
    const Index k = a.cols();
    const Index n = b.cols();
    if (std::min({m, k, n}) < cutoff_) return cubic_(a, b, c, update);
    if (m >= 4 * std::min(k, n)) {
      // Halving a long dimension first saves the same work with less work space.
      const Index top = half(m);
      multiply(a.row_range(0, top), b, c.row_range(0, top), update);
      return multiply(a.row_range(top, m - top), b, c.row_range(top, m - top), update);
    }
    const Index even_m = 2 * half(m);
    const Index even_k = 2 * half(k);
    const Index even_n = 2 * half(n);
    const MatrixView<Space> core = c.block(0, 0, even_m, even_n);
    seven_products(a, b, core, update);
    if (even_k < k)
      cubic_(a.block(0, even_k, even_m, k - even_k), b.block(even_k, 0, k - even_k, even_n), core, Update::add);
    if (even_n < n) {
      cubic_(a.row_range(0, even_m), b.col_range(even_n, n - even_n), c.block(0, even_n, even_m, n - even_n), update);
    }
    if (even_m < m) cubic_(a.row_range(even_m, m - even_m), b, c.row_range(even_m, m - even_m), update);
  }

 private:
  /// Halves end on a cache line; what is left over goes to the cubic kernel.
  static Index half(Index length) { return length / 1024 * 512; }

  void seven_products(Input<Space> whole_a, Input<Space> whole_b, Output<Space> whole_c, Update update) const {
    const Index m = whole_c.rows() / 2;
    const Index k = half(whole_a.cols());
    const Index n = whole_c.cols() / 2;
    const auto a = Quadrants<ConstMatrixView<Space>>::of(whole_a, m, k);
    const auto b = Quadrants<ConstMatrixView<Space>>::of(whole_b, k, n);
    const auto c = Quadrants<MatrixView<Space>>::of(whole_c, m, n);
    const ScratchMatrix<Space> s(context_, m, k);
    const ScratchMatrix<Space> t(context_, k, n);

    if (update == Update::add)
      for_each_word(context_, "bitloom::strassen::gather", m, n, SpreadProducts<Space, true>{c});
    multiply(a.q11, b.q11, c.q11, update);
    add_words(context_, a.q11, a.q21, s);
    add_words(context_, b.q12, b.q22, t);
    multiply(s, t, c.q21, update);
    add_words(context_, a.q21, a.q22, s);
    add_words(context_, b.q11, b.q12, t);
    multiply(s, t, c.q22, update);
    add_words(context_, s, a.q11, s);
    add_words(context_, t, b.q22, t);
    multiply(s, t, c.q12, update);
    for_each_word(context_, "bitloom::strassen::spread", m, n, SpreadProducts<Space, false>{c});

    add_words(context_, s, a.q12, s);
    multiply(s, b.q22, c.q12, Update::add);
    add_words(context_, t, b.q21, t);
    multiply(a.q22, t, c.q21, Update::add);
    multiply(a.q12, b.q21, c.q11, Update::add);
  }

  Context<Space>& context_;
  Index cutoff_;
  Cubic cubic_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
