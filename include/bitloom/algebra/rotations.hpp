// Adding up rotations of a polynomial, one for each position of a sparse one: modulo 2 for a product, and as integers
// for a decoder's counters. Here the positions steer addresses; hidden_rotations.hpp is for secret ones.
#pragma once

#include <bitloom/core/polynomials.hpp>
#include <bitloom/kernels/operations.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// A count for each bit of a lane, bitsliced.
template <int planes, class Lane = Wide<Word>>
struct Counters {
  static constexpr int at_once = 8;

  Lane plane[planes];

  /// Adds term(0), ..., term(7), by carry-save adders.
  template <class Term>
  KOKKOS_FORCEINLINE_FUNCTION void add(const Term& term) {
    Lane carries = add_some<3>(term, 0);
    BITLOOM_UNROLL
    for (int p = 3; p < planes; ++p) carries = add_to(plane[p], carries, Lane{});
  }

  /// `threshold` fits the planes, and may be secret.
  KOKKOS_FORCEINLINE_FUNCTION Lane at_least(ItemOf<Lane> threshold) const {
    Lane reached = ~Lane{};
    BITLOOM_UNROLL
    for (int p = 0; p < planes; ++p) {
      reached = choose(mask_of_low_bit(broadcast<Lane>(threshold) >> p), reached & plane[p], reached | plane[p]);
    }
    return reached;
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION static Lane add_to(Lane& sum, Lane a, Lane b) {
    const Lane carries = choose(a ^ b, sum, a);
    sum ^= a ^ b;
    return carries;
  }

  /// Adds 2^depth terms to the lowest `depth` planes, and returns what they carry.
  template <int depth, class Term>
  KOKKOS_FORCEINLINE_FUNCTION Lane add_some(const Term& term, int first) {
    if constexpr (depth == 0) {
      return term(first);
    } else {
      const Lane lower = add_some<depth - 1>(term, first);
      return add_to(plane[depth - 1], lower, add_some<depth - 1>(term, first + (1 << (depth - 1))));
    }
  }
};

KOKKOS_FORCEINLINE_FUNCTION Wide<Word> rotated(const Word* doubled, unsigned offset) {
  return load_shifted<Wide<Word>>(doubled + offset / 64, offset % 64);
}

/// Counter j is the sum of the bits j + p, over the positions p, which all lie inside. decide(item, word, counters)
/// takes each lane of them.
template <int planes, class Decide>
struct CountRotations {
  Supports supports;
  Decide decide;

  KOKKOS_FUNCTION void operator()(const Word* doubled, Index item, Index word) const {
    constexpr int at_once = Counters<planes>::at_once;
    const std::uint32_t* positions = supports.data + item * supports.stride;
    const Word* start = doubled + word;
    Counters<planes> counters{};
    auto left = static_cast<int>(supports.weight);
    for (; left >= at_once; left -= at_once, positions += at_once) {
      counters.add([&](int i) { return rotated(start, positions[i]); });
    }
    counters.add([&](int i) { return i < left ? rotated(start, positions[i]) : Wide<Word>{}; });
    decide(item, word, counters);
  }
};

/// Adds the product with the sparse polynomial to the target.
struct AddRotations {
  Supports supports;
  Polynomials target;

  KOKKOS_FUNCTION void operator()(const Word* doubled, Index item, Index word) const {
    using Lane = Wide<Word>;
    const auto size = static_cast<std::uint32_t>(target.size);
    Lane sum{};
    for (int i = 0; i < static_cast<int>(supports.weight); ++i) {
      const std::uint32_t power = supports.power(item, i);
      const std::uint32_t inside = 0 - static_cast<std::uint32_t>(power < size);
      sum ^= rotated(doubled + word, size - (power & inside)) & (Word{inside} << 32 | inside);
    }
    store(target[item] + word, load<Lane>(target[item] + word) ^ (sum & bits_inside<Lane>(target.size, word)));
  }
};

template <class Body>
struct OnDoubled {
  Polynomials doubled;
  Body body;
  /// If there are any, the items with a zero here are passed over.
  const Word* active;

  KOKKOS_FUNCTION void operator()(Index item, Index word) const {
    if (active == nullptr || active[item] != 0) body(doubled[item], item, word);
  }
};

class OpenRotations {
 public:
  OpenRotations(Arena& arena, Index capacity, Index size)
      : doubled_(Polynomials::in(arena, capacity, doubled_size(size))), words_(Polynomials::words_of(size)) {}

  /// The polynomials that later calls rotate.
  template <class Engine>
  void load(const Engine& engine, const Polynomials& source) const {
    engine.each_lane(source.count, doubled_.words(), DoubleLane{source, doubled_});
  }

  /// `body` is CountRotations or AddRotations.
  template <class Engine, class Body>
  void run(const Engine& engine, Index count, const Body& body, const Word* active = nullptr) const {
    engine.each_lane(count, words_, OnDoubled<Body>{doubled_, body, active});
  }

 private:
  Polynomials doubled_;
  Index words_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
