// The widest vector of words on the host. This is the only header that includes xsimd, and bitloom uses only what
// xsimd 8 to 14 agree on: load, store, broadcast, the bitwise operators and shifts.
#pragma once

#include <bitloom/core/vector.hpp>

#ifndef __NVCC__
// GCC 12 takes the deliberately undefined operand inside its own AVX-512 intrinsics for a mistake.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <xsimd/xsimd.hpp>
#pragma GCC diagnostic pop
#endif

namespace bitloom::inline BITLOOM_ISA::detail {

#ifdef __NVCC__
/// xsimd's headers do not pass through nvcc from 13.1 on, so this stands in for that part of its batch.
struct Lanes {
  static constexpr int size = width_of<Wide<Word>>;

  Lanes() = default;
  explicit Lanes(Word each) : words(Wide<Word>{} | each) {}

  static Lanes load_unaligned(const Word* source) { return of(load<Wide<Word>>(source)); }
  void store_unaligned(Word* target) const { store(target, words); }

  Lanes operator^(Lanes other) const { return of(words ^ other.words); }
  Lanes operator&(Lanes other) const { return of(words & other.words); }
  Lanes operator<<(int bits) const { return of(words << bits); }
  Lanes operator>>(int bits) const { return of(words >> bits); }
  void operator^=(Lanes other) { words ^= other.words; }

  static Lanes of(Wide<Word> words) {
    Lanes lanes;
    lanes.words = words;
    return lanes;
  }

  Wide<Word> words;
};
#else
using Lanes = xsimd::batch<Word>;
#endif

inline constexpr int lane_words = Lanes::size;

}  // namespace bitloom::inline BITLOOM_ISA::detail
