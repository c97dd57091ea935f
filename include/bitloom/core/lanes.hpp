// The widest vector of words on the host. This is the only header that includes xsimd, and bitloom uses only what
// xsimd 8 to 14 agree on: load, store, broadcast, the bitwise operators and shifts.
#pragma once

// GCC 12 takes the deliberately undefined operand inside its own AVX-512 intrinsics for a mistake.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <xsimd/xsimd.hpp>
#pragma GCC diagnostic pop

#include <bitloom/core/word.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

using Lanes = xsimd::batch<Word>;

inline constexpr int lane_words = Lanes::size;

}  // namespace bitloom::inline BITLOOM_ISA::detail
