// Campaigns and a decoder that several tests use.
#pragma once

#include <vector>

#include <bitloom/analysis.hpp>

#include "support/generators.hpp"
#include "support/refusal.hpp"
#include "support/scratch_folder.hpp"
#include "support/spaces.hpp"

namespace bitloom::test {

using Points = std::vector<dfr::Point>;
using HostContext = Context<Kokkos::DefaultHostExecutionSpace>;

/// Its three points fail often, sometimes and rarely. Keys do not line up with any round.
inline dfr::Campaign small_campaign() {
  return {.block_sizes = {331, 401, 523},
          .weight = 30,
          .errors = 16,
          .trials = 600,
          .decoder = dfr::Decoder::threshold,
          .seed = 5,
          .errors_per_key = 7};
}

/// The decoder bike at level 1, through the calls that a user has.
struct OwnBike {
  const char* name = "own-bike";

  KOKKOS_FUNCTION void operator()(dfr::Decoding& decoding) const {
    constexpr int chosen = 1;
    constexpr int black = 2;
    constexpr int gray = 4;
    const Index length = 2 * decoding.block_size();
    const Index half = (decoding.block_weight() + 1) / 2;
    for (int pass = 1; pass <= 7 && decoding.syndrome_weight() != 0; ++pass) {
      const Index threshold = Kokkos::max((697220 * decoding.syndrome_weight() + 1353000000) / 100000000, half);
      for (Index i = 0; i < length; ++i) {
        if (pass == 2 || pass == 3) {
          const bool marked = (decoding.note(i) & (pass == 2 ? black : gray)) != 0;
          if (marked && decoding.counter(i) > half) decoding.note(i) |= chosen;
          continue;
        }
        const Index counter = decoding.counter(i);
        if (counter >= threshold) decoding.note(i) |= chosen;
        if (pass == 1 && counter >= threshold - 3) decoding.note(i) |= counter >= threshold ? black : gray;
      }
      for (Index i = 0; i < length; ++i) {
        if ((decoding.note(i) & chosen) == 0) continue;
        decoding.note(i) ^= chosen;
        const bool before = decoding.flipped(i);
        decoding.flip(i);
        if (decoding.flipped(i) == before) return;
      }
    }
  }
};

}  // namespace bitloom::test
