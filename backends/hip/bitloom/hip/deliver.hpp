// How a product's sums reach the result.
#pragma once

#include <bitloom/hip/launch.hpp>
#include <bitloom/kernels/operations.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::hip {

/// Writes or adds the `index`-th `Bits` of a row of c, as far as it lies inside.
template <class Bits>
__device__ __forceinline__ void deliver(Out c, Index row, Index index, Bits bits, Update update) {
  constexpr Index width = 8 * sizeof(Bits);
  const Index inside = c.cols() - index * width;
  if (row >= c.rows() || inside <= 0) return;
  Bits* target = reinterpret_cast<Bits*>(c.row(row)) + index;
  const auto mask = static_cast<Bits>(low_bits(inside));
  if (update == Update::add) {
    // Nothing waits for an atomic whose result is unused, and it lets blocks share a tile.
    atomicXor(target, bits & mask);
  } else {
    *target = inside >= width ? bits : (bits & mask) | (*target & ~mask);
  }
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::hip
