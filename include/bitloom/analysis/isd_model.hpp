// The cost model of information-set decoding. docs/estimates.md gives the formulas.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include <bitloom/analysis/isd.hpp>
#include <bitloom/analysis/logarithms.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Every double here is a base-2 logarithm. The problem must be one that why_no_estimate() accepts.
class IsdModel {
 public:
  explicit IsdModel(const isd::Problem& problem)
      : n_(problem.length),
        k_(problem.dimension),
        r_(n_ - k_),
        w_(problem.errors),
        syndromes_(problem.syndromes),
        patterns_per_solution_(std::min(log2_binomial(n_, w_) - log2_of(problem.solutions), static_cast<double>(r_))) {}

  isd::Cost best(isd::Algorithm algorithm) const {
    if (algorithm == isd::Algorithm::prange) return best_by_guessing(0);
    if (algorithm == isd::Algorithm::lee_brickell) return best_by_guessing(most_guessed);
    return best_by_collisions(algorithm == isd::Algorithm::dumer);
  }

 private:
  static constexpr int most_guessed = 8;
  static constexpr int most_in_half = 20;
  static constexpr int most_window_rows = 300;
  static constexpr int most_table_bits = 20;
  static constexpr double endless = std::numeric_limits<double>::infinity();

  /// Vector operations, and vectors held.
  struct Work {
    double operations;
    double vectors;
  };

  static void keep_cheaper(isd::Cost& cheapest, const isd::Cost& candidate) {
    if (candidate.log2_time < cheapest.log2_time) cheapest = candidate;
  }

  /// By the Four Russians, with the best size of table.
  Work elimination(std::int64_t columns) const {
    Work least{endless, 0};
    for (std::int64_t m = 1; m <= most_table_bits; ++m) {
      const std::int64_t table = std::int64_t{1} << m;
      const double operations = log2_of(m * m + table + r_ - m) + log2_of((columns + m - 1) / m);
      if (operations < least.operations) least = {operations, log2_of(r_ + table)};
    }
    return least;
  }

  /// One iteration takes `step`, and finds the error if it is one of `good` patterns.
  isd::Cost cost_of(double good, Work step, int p, int l) const {
    const double iterations = std::max(0.0, patterns_per_solution_ - good);
    return {log2_of(n_) + iterations + step.operations, log2_of(n_) + step.vectors, iterations, p, l};
  }

  /// Lee-Brickell, which at p = 0 is Prange. Each further syndrome is one more column, and may be left out.
  isd::Cost best_by_guessing(int most_p) const {
    isd::Cost cheapest{endless};
    for (const std::int64_t syndromes : {std::int64_t{1}, syndromes_}) {
      const std::int64_t columns = n_ + syndromes - 1;
      const Work reduction = elimination(columns);
      const double vectors = reduction.vectors + log2_of(columns) - log2_of(n_);
      for (int p = 0; p <= std::min({std::int64_t{most_p}, w_, k_}); ++p) {
        const double guesses = log2_binomial(k_, p) + log2_of(syndromes);
        const Work step{log2_sum(reduction.operations, guesses), vectors};
        keep_cheaper(cheapest, cost_of(guesses + log2_binomial(r_, w_ - p), step, p, 0));
      }
    }
    return cheapest;
  }

  /// Stern, or Dumer, whose halves include the window. Many syndromes gain the square root of their number (Sendrier).
  isd::Cost best_by_collisions(bool halves_include_window) const {
    const Work reduction = elimination(n_);
    isd::Cost cheapest{endless};
    for (int p = 1; p <= std::min(std::int64_t{most_in_half}, w_ / 2); ++p) {
      const std::int64_t outside = w_ - std::int64_t{2} * p;
      for (int l = 1; l <= std::min(std::int64_t{most_window_rows}, r_ - outside); ++l) {
        const std::int64_t half = (halves_include_window ? k_ + l : k_) / 2;
        if (half < p) continue;
        const double list = log2_binomial(half, p);
        const double good = 2 * list + log2_binomial(r_ - l, outside) + log2_of(syndromes_) / 2;
        const Work step{log2_sum(reduction.operations, log2_sum(list + 1, 2 * list - l)),
                        log2_sum(reduction.vectors, list + 1)};
        keep_cheaper(cheapest, cost_of(good, step, p, l));
      }
    }
    // With one error, or no room for two halves, only p = 0 is left.
    return cheapest.p == 0 ? best_by_guessing(0) : cheapest;
  }

  std::int64_t n_;
  std::int64_t k_;
  std::int64_t r_;
  std::int64_t w_;
  std::int64_t syndromes_;
  /// At most 2^r, since one pattern in 2^r has the syndrome by chance.
  double patterns_per_solution_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
