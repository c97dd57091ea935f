// Runs a hash over the items of a batch, as many side by side as suits the engine.
#pragma once

#include <bitloom/symmetric/shake_lanes.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// For one message. AVX-512's rotations and three-input logic make a short vector faster than a word.
#ifdef __AVX512VL__
using LoneHashLane = Wide<Word, 2>;
#else
using LoneHashLane = Word;
#endif

template <class Body, class Lane>
struct GroupOfItems {
  Body body;
  Index count;

  KOKKOS_FUNCTION void operator()(Index group) const {
    const Index first = group * width_of<Lane>;
    body.template run<Lane>(first, smaller(width_of<Lane>, count - first));
  }
};

/// Calls body.run<Lane>(first, count) for groups of at most as many items as `Lane` has words.
template <class Engine, class Body>
void hash_items(const Engine& engine, Index count, const Body& body) {
  using Lane = HashLane<typename Engine::Space>;
  if constexpr (on_host<typename Engine::Space>) {
    if (count == 1) return body.template run<LoneHashLane>(0, 1);
  }
  engine.each(ceil_div(count, width_of<Lane>), GroupOfItems<Body, Lane>{body, count});
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
