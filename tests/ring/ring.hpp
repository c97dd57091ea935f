// Everything that a test of the cyclic ring needs.
#pragma once

#include <bitloom/ring.hpp>

#include "support/matrices.hpp"
#include "support/polynomials.hpp"

namespace bitloom::test {

/// Tiny, prime, composite and even sizes; those beside a word, a vector and each short case of Karatsuba's method.
inline Indices ring_sizes() {
  Indices sizes = around({2, 32, 64, 128, 256, 448, 512, 1024, 2048, 3072, 4096, 5120});
  sizes.insert(sizes.end(), {4, 5, 6, 7, 8, 9, 12, 15, 96, 105, 189, 210, 587, 729, 2000, 4800, 12323, 32771});
  return sizes;
}

/// Other layouts add nothing at the sizes that take long.
inline std::span<const Layout> layouts_for(Index size) { return std::span(layouts).last(size < 1100 ? 3 : 1); }

}  // namespace bitloom::test
