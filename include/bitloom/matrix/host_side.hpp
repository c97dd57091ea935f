// For conversions, which run on the host whatever space their matrix is on.
#pragma once

#include <type_traits>
#include <utility>

#include <bitloom/matrix/copy.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Returns use(window), with a window on `a` itself if the host can read it, and else on a copy. Fences.
template <MatrixLike A, class Use>
auto with_host_view(const A& a, const Use& use) {
  const ConstMatrixView<SpaceOf<A>> view = a;
  if constexpr (on_host<SpaceOf<A>>) {
    return use(ConstMatrixView<Host>(Unchecked{}, view.data(), view.rows(), view.cols(), view.stride()));
  } else {
    const HostMatrix copy = to_host(view);
    return use(copy.view());
  }
}

/// As to_space, with no copy where `a` is there already.
template <class Space>
Matrix<Space> moved_to(HostMatrix a) {
  if constexpr (std::is_same_v<Space, Host>) {
    return a;
  } else {
    return to_space<Space>(a);
  }
}

/// Calls use(j) for each column j in which row `i` has a one, from left to right.
template <class Use>
void for_each_one(ConstMatrixView<Host> a, Index i, const Use& use) {
  for (Index first = 0; first < a.cols(); first += word_bits) {
    for (Word ones = a.row(i)[first / word_bits] & low_bits(a.cols() - first); ones != 0; ones &= ones - 1) {
      use(first + lowest_one(ones));
    }
  }
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
