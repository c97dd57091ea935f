// Everything that a test of QC-MDPC needs.
#pragma once

#include <string>

#include <bitloom/qc_mdpc.hpp>

#include "support/matrices.hpp"

namespace bitloom::test {

using qc_mdpc::Parameters;

inline std::string text_of(const Parameters& parameters) {
  return "(" + std::to_string(parameters.blocks()) + ", " + std::to_string(parameters.block_size()) + ", " +
         std::to_string(parameters.weight()) + ", " + std::to_string(parameters.errors()) + ")";
}

/// The columns of a row that hold a one.
inline Indices ones_in(const Bits& a, Index row = 0) {
  Indices ones;
  for (Index j = 0; j < a.cols(); ++j) {
    if (a.get(row, j)) ones.push_back(j);
  }
  return ones;
}

inline Bits random_row_of_weight(Random& random, Index length, Index ones) {
  const Indices order = random.permutation(length);
  return tabulate(1, length, [&](Index /*row*/, Index j) { return order[j] < ones; });
}

/// Row i is x^i times the polynomial in `first_row`.
inline Bits circulant_of(const Bits& first_row) {
  const Index size = first_row.cols();
  return tabulate(size, size, [&](Index i, Index j) { return first_row.get(0, j < i ? j + size - i : j - i); });
}

}  // namespace bitloom::test
