// bitloom inside an application's own Kokkos kernel. Each thread takes a pattern of erased bits, and asks whether
// a decoder could fill them in: it can if the columns of the parity checks at those bits are independent.
#include <cstdlib>
#include <exception>
#include <iostream>

#include <bitloom/matrix.hpp>

using bitloom::Index;

namespace {

constexpr int checks = 5;
constexpr int length = 16;

/// Row 0 of each item of `erased` marks the erased bits.
Index count_decodable(bitloom::ConstMatrixView<> h, bitloom::ConstMatrixBatchView<> erased) {
  Index decodable = 0;
  Kokkos::parallel_reduce(
      "decodable", erased.count(),
      KOKKOS_LAMBDA(Index trial, Index & total) {
        const bitloom::SmallMatrix<1, length> pattern(erased[trial]);
        bitloom::SmallMatrix<checks, length> columns(h);
        for (Index i = 0; i < checks; ++i) columns.row(i)[0] &= pattern.row(0)[0];
        if (bitloom::rank(columns) == Kokkos::popcount(pattern.row(0)[0])) ++total;
      },
      decodable);
  return decodable;
}

}  // namespace

int main(int argc, char** argv) try {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  // The extended Hamming code of length 16.
  const auto h = bitloom::from_rows(
      {"1111111111111111", "0101010101010101", "0011001100110011", "0000111100001111", "0000000011111111"});

  // Every pattern of erasures: a kernel writes straight into a batch.
  bitloom::MatrixBatch<> erased(Index{1} << length, 1, length);
  const auto patterns = erased.view();
  Kokkos::parallel_for("patterns", erased.count(), KOKKOS_LAMBDA(Index k) { patterns[k].row(0)[0] = k; });

  const Index decodable = count_decodable(h, erased);
  std::cout << decodable << " of " << erased.count() << " patterns of erasures can be decoded\n";
  // The sets of 0 to 5 points of a four-dimensional affine space that are in general position.
  return decodable == 1 + 16 + 120 + 560 + 1680 + 2688 ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
