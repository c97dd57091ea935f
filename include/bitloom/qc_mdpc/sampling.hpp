// Drawing rows of a given weight. Seeded results depend on every step here; docs/qc-mdpc.md specifies them.
#pragma once

#include <bitloom/core/polynomials.hpp>
#include <bitloom/kem/port.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::mdpc {

/// One item's stream, as numbers.
class NumberStream {
 public:
  KOKKOS_FUNCTION NumberStream(const BatchSeed& seed, Index item) : shake_(seed.streams<Word>(item)) {}
  NumberStream(const NumberStream&) = delete;
  NumberStream& operator=(const NumberStream&) = delete;
  KOKKOS_FUNCTION ~NumberStream() { wipe_on_host(block_); }

  /// A uniform number in 0..largest, which is below 2^32.
  KOKKOS_FUNCTION Index up_to(Index largest) {
    auto mask = static_cast<Word>(largest);
    for (int spread = 1; spread < 32; spread *= 2) mask |= mask >> spread;
    while (true) {
      if (used_ == block_numbers) {
        shake_.squeeze(block_);
        used_ = 0;
      }
      const auto value = static_cast<Index>(block_[used_ / 2][0] >> used_ % 2 * 32 & mask);
      ++used_;
      if (value <= largest) return value;
    }
  }

 private:
  static constexpr int block_numbers = 2 * ShakeLanes<Word>::block_words;

  ShakeLanes<Word> shake_;
  Word block_[ShakeLanes<Word>::block_words][1];
  int used_ = block_numbers;
};

/// Makes a row of zeros a uniform one of that `weight`, by Floyd's algorithm, which takes one number for each one.
KOKKOS_INLINE_FUNCTION void draw_row(NumberStream& stream, Index length, Index weight, Word* row) {
  for (Index last = length - weight; last < length; ++last) {
    const Index drawn = stream.up_to(last);
    const Index position = (row[drawn / word_bits] & bit_of(drawn)) == 0 ? drawn : last;
    row[position / word_bits] |= bit_of(position);
  }
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::mdpc
