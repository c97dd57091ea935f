// Exact confidence intervals for a failure rate.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include <bitloom/core/errors.hpp>

namespace bitloom::inline BITLOOM_ISA {
namespace detail::dfr {

/// Where an increasing function reaches `target`, between -100 and 100.
template <class Function>
double crossing(const Function& function, double target) {
  double low = -100;
  double high = 100;
  for (int step = 0; step < 60; ++step) {
    const double middle = (low + high) / 2;
    (function(middle) < target ? low : high) = middle;
  }
  return low;
}

/// The binomial chances of more than `hits` hits, as a multiple of the chance of exactly that many. Each follows from
/// the one before, so no factorial is rounded. A sum that dwarfs everything else is cut short.
inline double chances_above(double hits, double misses, double odds) {
  double sum = 0;
  for (double term = 1; misses > 0 && term > sum * 1e-20 && sum < 1e40; --misses) {
    term *= odds * misses / ++hits;
    sum += term;
  }
  return sum;
}

/// The log-odds of the rate at which `hits` or more, and hits > 0, have the chance `tail`.
inline double least_log_odds(double hits, double misses, double tail) {
  if (std::min(hits, misses) < 1e8) {
    const auto chance_of_as_many = [&](double log_odds) {
      const double as_many = 1 + chances_above(hits, misses, std::exp(log_odds));
      return as_many / (as_many + chances_above(misses, hits, std::exp(-log_odds)));
    };
    return crossing(chance_of_as_many, tail);
  }
  // The sums would be long. This is the same beta quantile by its mean, spread and skew, good here to ten digits.
  const double z = crossing([](double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; }, tail);
  const double a = hits;
  const double b = misses + 1;
  const double shift = z * std::sqrt(a * b / (a + b + 1)) + (z * z - 1) * (b - a) / (3 * (a + b + 2));
  return std::log((a + shift) / (b - shift));
}

}  // namespace detail::dfr

namespace dfr {

/// Bounds on a rate.
struct Interval {
  double lower = 0;
  double upper = 1;
};

/// The two-sided interval of Clopper and Pearson, which assumes independent trials. With no failures it runs from zero
/// to an upper bound. Throws ArgumentError unless 0 <= failures <= trials and 0 < confidence < 1.
inline Interval interval(Index failures, Index trials, double confidence = 0.95) {
  if (failures < 0 || failures > trials) {
    throw ArgumentError("interval: " + std::to_string(trials) + " trials cannot have " + std::to_string(failures) +
                        " failures");
  }
  const bool possible = confidence > 0 && confidence < 1;
  if (!possible) throw ArgumentError("interval: the confidence must lie between 0 and 1");
  const double tail = (1 - confidence) / 2;
  const auto failed = static_cast<double>(failures);
  const auto decoded = static_cast<double>(trials - failures);
  Interval bounds;
  if (failed > 0) bounds.lower = 1 / (1 + std::exp(-detail::dfr::least_log_odds(failed, decoded, tail)));
  if (decoded > 0) bounds.upper = 1 / (1 + std::exp(detail::dfr::least_log_odds(decoded, failed, tail)));
  return bounds;
}

}  // namespace dfr
}  // namespace bitloom::inline BITLOOM_ISA
