// Counting in base-2 logarithms, for numbers that overflow a double.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

#include <bitloom/core/config.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

inline double log2_of(std::int64_t count) { return std::log2(static_cast<double>(count)); }

/// log2(2^a + 2^b).
inline double log2_sum(double a, double b) { return std::max(a, b) + std::log2(1 + std::exp2(-std::abs(a - b))); }

/// Not std::lgamma, which writes to a global variable.
inline double log2_factorial(std::int64_t n) {
  if (n <= 20) {
    std::int64_t product = 1;
    for (std::int64_t factor = 2; factor <= n; ++factor) product *= factor;
    return log2_of(product);
  }
  // Stirling's series. The next term is below 2e-10.
  const auto x = static_cast<double>(n);
  const double correction = 1 / (12 * x) - 1 / (360 * x * x * x);
  return (x * std::log(x) - x + std::log(2 * std::numbers::pi * x) / 2 + correction) / std::numbers::ln2;
}

/// Minus infinity if there is no way to choose.
inline double log2_binomial(std::int64_t n, std::int64_t chosen) {
  if (chosen < 0 || chosen > n) return -std::numeric_limits<double>::infinity();
  return log2_factorial(n) - log2_factorial(chosen) - log2_factorial(n - chosen);
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
