// Products with, and counters under, a sparse polynomial whose positions are secret and fewer than 256.
//
// The host rotates with masks, and multiplies by the dense form. A device indexes shared memory by the positions: all
// of a warp's threads add the same offset to adjacent words, so no position causes or avoids a bank conflict.
#pragma once

#include <algorithm>

#include <bitloom/algebra/barrel.hpp>
#include <bitloom/algebra/rotations.hpp>
#include <bitloom/kernels/cyclic_product.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

inline constexpr int hidden_planes = 8;

/// A secret sparse polynomial in both forms. Only the host needs the dense one.
struct SparseFactor {
  Supports supports;
  Polynomials dense;
};

template <class Space>
class HiddenRotations {
 public:
  HiddenRotations(Arena& arena, Index size)
      : barrel_(arena, size),
        doubled_{arena.take(BarrelShifter::source_words(size)), 0, 1, BarrelShifter::source_words(size)},
        stride_(BarrelShifter::target_words(size)),
        shifted_(arena.take(at_once * stride_)),
        counters_(arena.take<Counters<hidden_planes>>(Polynomials::words_of(size) / width)) {}

  /// target += dense factor.
  static void multiply_add(const CallingThread& engine, const CyclicProduct<Space>& product, const Polynomials& dense,
                           const SparseFactor& factor, const Polynomials& target) {
    product(engine, dense, factor.dense, target, Update::add);
  }

  /// As CountRotations.
  template <class Decide>
  void count(const CallingThread& engine, const Polynomials& source, const Supports& supports,
             const Decide& decide) const {
    const Index lanes = source.words() / width;
    for (Index item = 0; item < source.count; ++item) {
      engine.each_lane(1, doubled_.stride, DoubleLane{source.items(item, 1), doubled_});
      std::fill_n(counters_, lanes, Counters<hidden_planes>{});
      for (Index first = 0; first < supports.weight; first += at_once) {
        BarrelShifter::Rest rests[at_once];
        for (Index i = 0; i < at_once; ++i) {
          if (first + i < supports.weight) {
            barrel_.shift(doubled_.data, supports.power(item, first + i), shifted_ + i * stride_);
            rests[i] = BarrelShifter::Rest(supports.power(item, first + i));
          } else {
            std::fill_n(shifted_ + i * stride_, stride_, 0);
          }
        }
        add_shifted(shifted_, stride_, rests, counters_, ceil_div(words_for(source.size), width));
      }
      for (Index lane = 0; lane < lanes; ++lane) decide(item, lane * width, counters_[lane]);
    }
  }

 private:
  static constexpr int width = width_of<Wide<Word>>;
  static constexpr int at_once = Counters<hidden_planes>::at_once;

  struct ShiftedLane {
    const Word* rows;
    Index stride;
    const BarrelShifter::Rest* rests;
    KOKKOS_FORCEINLINE_FUNCTION Wide<Word> operator()(Index i) const { return rests[i](rows + i * stride); }
  };

  [[gnu::noinline]] static void add_shifted(const Word* rows, Index stride, const BarrelShifter::Rest* rests,
                                            Counters<hidden_planes>* __restrict counters, Index lanes) {
    for (Index lane = 0; lane < lanes; ++lane) counters[lane].add(ShiftedLane{rows + lane * width, stride, rests});
  }

  BarrelShifter barrel_;
  Polynomials doubled_;
  Index stride_;
  Word* shifted_;
  Counters<hidden_planes>* counters_;
};

template <class Body>
struct InSharedMemory {
  static constexpr int team_size = 128;

  Polynomials source;
  Body body;

  template <class Team>
  KOKKOS_FUNCTION void operator()(const Team& team, Index item) const {
    const auto words = static_cast<int>(source.words());
    Word* doubled = team.scratch(2 * words);
    team.for_each(2 * words, [&](int word) { doubled[word] = doubled_at<Word>(source[item], source.size, word); });
    team.for_each(words, [&](int word) { body(doubled, item, word); });
  }
};

template <class Space>
  requires(!on_host<Space>)
class HiddenRotations<Space> {
 public:
  HiddenRotations(Arena& /*arena*/, Index /*size*/) {}

  static void multiply_add(const OnDevice<Space>& engine, const CyclicProduct<Space>& /*product*/,
                           const Polynomials& dense, const SparseFactor& factor, const Polynomials& target) {
    run(engine, dense, AddRotations{factor.supports, target});
  }

  template <class Decide>
  void count(const OnDevice<Space>& engine, const Polynomials& source, const Supports& supports,
             const Decide& decide) const {
    run(engine, source, CountRotations<hidden_planes, Decide>{supports, decide});
  }

 private:
  template <class Body>
  static void run(const OnDevice<Space>& engine, const Polynomials& source, const Body& body) {
    engine.each_team(source.count, InSharedMemory<Body>{source, body}, 2 * source.words());
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
