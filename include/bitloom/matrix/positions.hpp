// Matrices as lists of their ones on the host. Both calls fence.
#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include <bitloom/matrix/compare.hpp>
#include <bitloom/matrix/host_side.hpp>

namespace bitloom::inline BITLOOM_ISA {

/// The place of an entry, counted from zero.
struct Position {
  Index row;
  Index col;

  friend bool operator==(const Position&, const Position&) = default;
};

/// The matrix with ones at `ones`, in any order. Throws ShapeError for a position outside it, and ArgumentError for one
/// that is listed twice, which could mean either a one or a sum.
template <class Space = Kokkos::DefaultExecutionSpace>
Matrix<Space> from_positions(std::span<const Position> ones, Index rows, Index cols) {
  HostMatrix result(rows, cols);
  for (const Position one : ones) {
    if (result.get(one.row, one.col)) {
      throw ArgumentError("from_positions: entry (" + std::to_string(one.row) + ", " + std::to_string(one.col) +
                          ") is listed twice; to add entries, use HostMatrix::flip");
    }
    result.view().flip(one.row, one.col);
  }
  return detail::moved_to<Space>(std::move(result));
}

/// The ones, row by row and from left to right.
template <MatrixLike A>
std::vector<Position> to_positions(const A& a) {
  return detail::with_host_view(a, [](ConstMatrixView<detail::Host> host) {
    std::vector<Position> ones;
    ones.reserve(detail::require_host_words(2 * weight(host), "a list of positions") / 2);
    for (Index i = 0; i < host.rows() && !host.empty(); ++i) {
      detail::for_each_one(host, i, [&](Index j) { ones.push_back({i, j}); });
    }
    return ones;
  });
}

}  // namespace bitloom::inline BITLOOM_ISA
