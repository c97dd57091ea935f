// What the serial cores of the host kernels have in common.
#pragma once

#include <bitloom/core/scratch.hpp>
#include <bitloom/core/view.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::simd {

/// The cores run on the calling thread, so one instantiation serves every host space.
using In = ConstMatrixView<Host>;
using Out = MatrixView<Host>;

template <class Space, class Element>
BasicMatrixView<Host, Element> serial_view(const BasicMatrixView<Space, Element>& view) {
  return {Unchecked{}, view.data(), view.rows(), view.cols(), view.stride()};
}

inline constexpr Index line_words = 8;
inline constexpr Index line_bits = line_words * word_bits;

/// The length of the equal parts, multiples of `unit` and at most about `limit`, that cover `length`.
constexpr Index even_part(Index length, Index limit, Index unit) {
  return round_up(ceil_div(length, ceil_div(length, limit)), unit);
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::simd
