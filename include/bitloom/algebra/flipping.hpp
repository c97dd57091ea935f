// What a bit-flipping decoder does with the counters of one block. BIKE and QC-MDPC share it.
#pragma once

#include <bitloom/algebra/rotations.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

struct FlipBits {
  /// One for each item.
  const Word* thresholds;
  /// Where the counter reaches the threshold.
  Polynomials flips;
  /// The estimate, which takes the flips.
  Polynomials error;
  /// If given, only these positions may flip.
  Polynomials allowed = {};
  /// If given, gets the positions that miss the threshold by at most `gap`.
  Polynomials near = {};
  Word gap = 0;

  template <int planes>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index item, Index word, const Counters<planes>& counters) const {
    using Lane = Wide<Word>;
    const Lane eligible =
        allowed.data == nullptr ? bits_inside<Lane>(error.size, word) : load<Lane>(allowed[item] + word);
    const Lane flipped = counters.at_least(thresholds[item]) & eligible;
    store(flips[item] + word, flipped);
    store(error[item] + word, load<Lane>(error[item] + word) ^ flipped);
    if (near.data != nullptr) store(near[item] + word, counters.at_least(thresholds[item] - gap) & eligible & ~flipped);
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
