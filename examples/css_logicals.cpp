// The logical operators of a quantum CSS code, here the [[144, 12, 12]] bivariate bicycle code, and a search of random
// information sets for the lightest one.
#include <algorithm>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <numeric>
#include <random>
#include <vector>

#include <bitloom/matrix.hpp>

using bitloom::HostMatrix;
using bitloom::Index;

namespace {

/// Steps by (dx, dy) on a torus of 12 x 6.
HostMatrix shift(Index dx, Index dy) {
  HostMatrix a(72, 72);
  for (Index i = 0; i < 72; ++i) a.set(i, (i / 6 + dx) % 12 * 6 + (i + dy) % 6, true);
  return a;
}

/// An upper bound on the distance. The rows of an echelon form are light, and each column order gives others.
Index lightest_logical(const HostMatrix& commuting, const HostMatrix& stabilizers) {
  std::vector<std::vector<Index>> orders(100, std::vector<Index>(commuting.cols()));
  std::mt19937 random(1);
  for (auto& order : orders) {
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), random);
  }
  const auto forms = bitloom::echelon_form_in_orders(commuting, orders);
  Index lightest = commuting.cols();
  for (Index k = 0; k < forms.matrices.count(); ++k) {
    const auto rows = forms.matrices[k];
    const std::vector<bool> trivial = bitloom::in_row_space(bitloom::permute_columns(stabilizers, orders[k]), rows);
    for (Index i = 0; i < rows.rows(); ++i) {
      if (!trivial[i]) lightest = std::min(lightest, bitloom::weight(rows.row_range(i, 1)));
    }
  }
  return lightest;
}

}  // namespace

int main(int argc, char** argv) try {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const HostMatrix a = shift(3, 0) + shift(0, 1) + shift(0, 2);
  const HostMatrix b = shift(0, 3) + shift(1, 0) + shift(2, 0);
  const HostMatrix hx = bitloom::stack_columns(a, b);
  const HostMatrix hz = bitloom::stack_columns(bitloom::transpose(b), bitloom::transpose(a));

  // A logical X commutes with every Z check, and is no product of X checks.
  const HostMatrix lx = bitloom::row_basis_modulo(bitloom::nullspace(hz), hx);
  const HostMatrix some_lz = bitloom::row_basis_modulo(bitloom::nullspace(hx), hz);
  // Pair them, so that X_i anticommutes with Z_i alone.
  const auto lz = bitloom::solve(some_lz * bitloom::transpose(lx), some_lz);
  const bool paired = lz && bitloom::is_zero(*lz * bitloom::transpose(hx)) &&
                      *lz * bitloom::transpose(lx) == bitloom::identity<HostMatrix::execution_space>(lx.rows());

  const Index distance = lightest_logical(bitloom::nullspace(hz), hx);
  std::cout << "n = " << hx.cols() << ", k = " << lx.rows() << ", d <= " << distance << '\n';
  return paired && lx.rows() == 12 && distance == 12 ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
