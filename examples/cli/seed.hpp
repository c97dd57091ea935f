// Seeds for runs that were given none.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include <bitloom/core/entropy.hpp>

namespace cli {

template <bitloom::RandomSource Random>
std::uint64_t draw_number(Random& random) {
  std::array<std::uint8_t, sizeof(std::uint64_t)> bytes{};
  random(bytes);
  return std::bit_cast<std::uint64_t>(bytes);
}

/// A fresh seed has 53 bits, so that a reader that takes JSON's numbers as doubles can still repeat the run.
inline std::uint64_t seed_or_fresh(std::optional<std::uint64_t> seed) {
  const bitloom::SystemRandom random;
  return seed ? *seed : draw_number(random) >> 11;
}

}  // namespace cli
