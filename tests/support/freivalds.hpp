// Freivalds's check, for matrices too large for the oracle: two linear maps that agree on random vectors are equal.
#pragma once

#include "support/bits.hpp"

namespace bitloom::test {

/// Different maps agree on this many random vectors once in 65536 tries.
inline constexpr Index probe_count = 16;

/// Row v of the result is A x, where x is row v of `vectors`.
Bits images(const Bits& a, const Bits& vectors);

/// Whether c = a b, as far as `probe_count` random vectors can tell.
Verdict is_product(const Bits& c, const Bits& a, const Bits& b);

}  // namespace bitloom::test
