// The Black-Gray-Flip decoder. It always runs all seven passes.
#pragma once

#include <bitloom/algebra/flipping.hpp>
#include <bitloom/algebra/hidden_rotations.hpp>
#include <bitloom/algebra/polynomial_rows.hpp>
#include <bitloom/bike/shape.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::bike {

inline constexpr int passes = 7;
/// The first pass marks the positions that miss its threshold by at most this as gray.
inline constexpr int gray_gap = 3;

/// The two blocks of a secret key, in the memory of the space.
struct ParityCheck {
  /// Those of h0, then those of h1.
  const std::uint32_t* positions;
  const Word* dense;

  SparseFactor block(const Shape& shape, Index b, Index count) const {
    return {{positions + b * shape.d, shape.d},
            Polynomials::repeating(dense + b * Polynomials::words_of(shape.r), count, shape.r)};
  }
};

/// Turns the weight of a syndrome into a threshold. A pass that checks earlier choices has a fixed one.
struct SetThreshold {
  Shape shape;
  bool checking;
  Word* weights;

  KOKKOS_FUNCTION void operator()(Index item) const {
    const auto least = static_cast<Word>(shape.d + 1) / 2;
    const Word affine = (shape.slope * weights[item] + shape.intercept) >> 32;
    weights[item] = checking ? least + 1 : choose(mask_if_negative(affine - least), least, affine);
  }
};

template <class Space>
class Decoder {
 public:
  Decoder(Arena& arena, const Shape& shape, Index capacity)
      : shape_(shape),
        product_(arena, shape.r),
        rotations_(arena, shape.r),
        thresholds_(arena.take(capacity)),
        rows_(Polynomials::in(arena, (2 * kinds + 1) * capacity, shape.r)),
        capacity_(capacity) {}

  /// Where the caller puts c0.
  Polynomials received(Index count) const { return rows(flips, 0, count); }
  Polynomials estimate(Index block, Index count) const { return rows(error, block, count); }

  template <class Engine>
  void decode(const Engine& engine, const ParityCheck& key, Index count) const {
    const Polynomials syndrome = rows(kinds, 0, count);
    const auto add_to_syndrome = [&](const Polynomials& bits, Index block) {
      HiddenRotations<Space>::multiply_add(engine, product_, bits, key.block(shape_, block, count), syndrome);
    };
    clear_polynomials(engine, syndrome);
    add_to_syndrome(received(count), 0);
    for (Index block = 0; block < 2; ++block) clear_polynomials(engine, estimate(block, count));

    for (int pass = 1; pass <= passes; ++pass) {
      const bool checking = pass == 2 || pass == 3;
      const int flipped = pass == 1 ? black : flips;
      weigh(engine, syndrome, thresholds_);
      engine.each(count, SetThreshold{shape_, checking, thresholds_});
      for (Index block = 0; block < 2; ++block) {
        FlipBits flip{thresholds_, rows(flipped, block, count), estimate(block, count), {}, {}, gray_gap};
        if (pass == 1) flip.near = rows(gray, block, count);
        if (checking) flip.allowed = rows(pass == 2 ? black : gray, block, count);
        rotations_.count(engine, syndrome, key.block(shape_, block, count).supports, flip);
      }
      for (Index block = 0; block < 2 && pass < passes; ++block) add_to_syndrome(rows(flipped, block, count), block);
    }
  }

 private:
  /// Each has two blocks, and the syndromes follow them.
  enum Kind : std::uint8_t { error, flips, black, gray, kinds };

  Polynomials rows(Index kind, Index block, Index count) const {
    return rows_.items((2 * kind + block) * capacity_, count);
  }

  Shape shape_;
  CyclicProduct<Space> product_;
  HiddenRotations<Space> rotations_;
  Word* thresholds_;
  Polynomials rows_;
  Index capacity_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::bike
