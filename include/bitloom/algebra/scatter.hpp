// From the positions of ones to a polynomial. Each position is compared with each part, so none steers an address.
#pragma once

#include <cstdint>

#include <bitloom/algebra/polynomial_rows.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// A call makes a word on a device, and a whole polynomial on the host.
struct Scatter {
  Supports supports;
  Polynomials target;
  Index lanes;

  template <class Lane = Wide<Word>>
  KOKKOS_FUNCTION void operator()(Index item, Index word) const {
    using Halves = Wide<std::uint32_t, 2 * width_of<Lane>>;
    Word* const words = target[item] + word;
    if constexpr (width_of<Lane> == 1) {
      Word sum = 0;
      for (int i = 0; i < static_cast<int>(supports.weight); ++i) {
        const std::uint32_t power = supports.power(item, i);
        sum ^= bit_of(power) & mask_if_equal(Word{power / 64}, static_cast<Word>(word));
      }
      *words ^= sum & bits_inside<Word>(target.size, word);
    } else {
      for (Index first = 0; first < supports.weight; first += items_in<Halves>) add_group<Halves>(item, first, words);
      for (Index w = target.size / word_bits; w < target.words(); ++w)
        words[w] &= low_bits(target.size - w * word_bits);
    }
  }

 private:
  /// Each position becomes a lane with one bit, and one comparison says which of them belong in a lane of the target.
  template <class Halves>
  KOKKOS_FUNCTION void add_group(Index item, Index first, Word* words) const {
    constexpr int group = items_in<Halves>;
    Halves ones[group];
    std::uint32_t homes[group];
    BITLOOM_UNROLL
    for (int i = 0; i < group; ++i) {
      const std::uint32_t power = first + i < supports.weight ? supports.power(item, first + i) : ~std::uint32_t{0};
      homes[i] = power / (32 * group);
      ones[i] = mask_if_equal(item_numbers<Halves>(), broadcast<Halves>(power / 32 % group)) & std::uint32_t{1}
                                                                                                   << power % 32;
    }
    const auto all_homes = load<Halves>(homes);
    const auto end = static_cast<std::uint32_t>(lanes);
    for (std::uint32_t lane = 0; lane < end; ++lane, words += group / 2) {
      store(homes, mask_if_equal(all_homes, broadcast<Halves>(lane)));
      // A mask is spread over a vector for free as it is loaded.
      keep_in_memory(homes);
      auto sum = load<Halves>(words);
      BITLOOM_UNROLL
      for (int i = 0; i < group; ++i) sum ^= ones[i] & homes[i];
      store(words, load<Wide<Word>>(&sum));
    }
  }
};

template <class Engine>
void scatter(const Engine& engine, const Supports& supports, const Polynomials& target,
             Update update = Update::assign) {
  if (update == Update::assign) clear_polynomials(engine, target);
  const Index lanes = ceil_div(words_for(target.size), width_of<Wide<Word>>);
  engine.each_lane(target.count, on_host<typename Engine::Space> ? 1 : target.words(),
                   Scatter{supports, target, lanes});
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
