// A back end with one kernel: the transpose of a matrix of few rows, where each row of the result is a single word.
#pragma once

#include <string_view>

#include <bitloom/kernels/operations.hpp>

namespace mine {

struct Backend {};

template <class Space>
struct GatherColumn {
  bitloom::ConstMatrixView<Space> a;
  bitloom::MatrixView<Space> out;

  /// `out` may be a window, so the bits past its last column stay as they are.
  KOKKOS_FUNCTION void operator()(bitloom::Index col) const {
    for (bitloom::Index i = 0; i < a.rows(); ++i) out.set(col, i, a.get(i, col));
  }
};

}  // namespace mine

template <class Space>
struct bitloom::detail::Kernel<mine::Backend, bitloom::detail::Transpose, Space> {
  static constexpr std::string_view name = "my thin transpose";

  static bool try_run(Context<Space>& context, ConstMatrixView<Space> a, MatrixView<Space> out) {
    if (a.rows() > 16) return false;  // bitloom's own kernels take the rest
    const Kokkos::RangePolicy<Space, Kokkos::IndexType<Index>> columns(context.space(), 0, a.cols());
    Kokkos::parallel_for("mine::transpose", columns, mine::GatherColumn<Space>{a, out});
    return true;
  }
};
