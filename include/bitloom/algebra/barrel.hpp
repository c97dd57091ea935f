// Reads a doubled polynomial from a secret offset on the host, with masks and shifts in place of an address.
#pragma once

#include <array>
#include <bit>

#include <bitloom/core/polynomials.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

class BarrelShifter {
 public:
  using Lane = Wide<Word>;

  /// What is left of an offset after `shift`, for registers to do.
  class Rest {
   public:
    Rest() = default;
    explicit Rest(Word offset)
        : bits_(broadcast<Lane>(offset % 64)), places_(item_numbers<Lane>() + offset / 64 % unit) {}

    KOKKOS_FORCEINLINE_FUNCTION Lane operator()(const Word* words) const {
#ifdef BITLOOM_HAS_WINDOWS
      return window_of(words, places_) >> bits_ | window_of(words, places_ + 1) << 1 << (63 - bits_);
#else
      return load_shifted<Lane>(words, bits_);
#endif
    }

   private:
    Lane bits_{};
    [[maybe_unused]] Lane places_{};
  };

  /// The length of a source, which holds zeros after the two copies, and that of a target.
  static constexpr Index source_words(Index size) { return 3 * target_words(size); }
  static constexpr Index target_words(Index size) { return Polynomials::words_of(size) + widest_words; }

  BarrelShifter(Arena& arena, Index size)
      : words_(round_up(words_for(size), unit) + unit),
        most_((size - 1) / 64 / unit),
        stages_(arena.take(2 * target_words(size))) {}

  /// Skips all the whole units of `offset`, which is below the size, two bits of their number at a time.
  void shift(const Word* source, Word offset, Word* target) const {
    const Word units = offset / 64 / unit;
    int left = static_cast<int>(std::bit_width(static_cast<Word>(most_) | 1));
    for (Index most = most_; left > 0; source = stages_) {
      left = left > 2 ? left - 2 : 0;
      const Index step = Index{unit} << left;
      const Index ways = (most >> left) + 1;
      constexpr std::array stages{&select<2>, &select<2>, &select<3>, &select<4>};
      stages[ways - 1](source, units >> left & (ways > 2 ? 3 : 1), step, left == 0 ? target : stages_,
                       words_ + step - unit);
      most = (Index{1} << left) - 1;
    }
  }

 private:
#ifdef BITLOOM_HAS_WINDOWS
  static constexpr int unit = width_of<Lane>;
#else
  static constexpr int unit = 1;
#endif

  /// Word w becomes word w + digit `step` of the source, for a digit below `ways`.
  template <int ways>
  static void select(const Word* source, Word digit, Index step, Word* target, Index words) {
    Lane masks[ways];
    for (Word way = 0; way < ways; ++way) masks[way] = broadcast<Lane>(mask_if_zero(digit ^ way));
    BITLOOM_UNROLL_BY(2)
    for (Index w = 0; w < words; w += width_of<Lane>) {
      Lane chosen{};
      BITLOOM_UNROLL
      for (Index way = 0; way < ways; ++way) chosen |= load<Lane>(source + w + way * step) & masks[way];
      store(target + w, chosen);
    }
  }

  Index words_;
  Index most_;
  Word* stages_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
