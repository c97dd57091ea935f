// The counter at which a position is more likely wrong than right, in the binomial model of Chaulet and Sendrier.
// The model is only ever evaluated on the host, so that no device's rounding can change a decision.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include <bitloom/qc_mdpc/parameters.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::mdpc {

/// No position is flipped unless most of its checks fail.
KOKKOS_INLINE_FUNCTION constexpr Index majority_of(Index block_weight) { return block_weight / 2 + 1; }

/// A decoder makes this many attempts, each of at most this many passes.
inline constexpr Index attempts = 4;
inline constexpr Index passes = 30;

/// The model's threshold, raised by one for each earlier attempt, and lowered by one for each pass in a row that
/// flipped nothing.
KOKKOS_INLINE_FUNCTION constexpr Index adjusted(Index base, Index block_weight, Index caution, Index idle_passes) {
  const Index threshold = smaller(base + caution, block_weight) - idle_passes;
  return threshold > majority_of(block_weight) ? threshold : majority_of(block_weight);
}

class ThresholdModel {
 public:
  explicit ThresholdModel(const qc_mdpc::Parameters& parameters)
      : parameters_(parameters), surplus_(mean_surplus(parameters)) {}

  /// In majority_of(block_weight)..block_weight.
  Index threshold(Index block_weight, Index syndrome_weight) const {
    const auto weight = static_cast<double>(parameters_.weight());
    const auto wrong = static_cast<double>(parameters_.errors());
    const auto right = static_cast<double>(parameters_.ciphertext_bits() - parameters_.errors());
    const double scale = static_cast<double>(syndrome_weight * parameters_.blocks()) / weight;
    // The chances that a check fails, given one position in it.
    const double if_wrong = std::min(scale * (1 + surplus_) / wrong, 0.99);
    const double if_right = scale * (weight - 1 - surplus_) / right;
    if (if_right <= 0 || if_right >= if_wrong) return majority_of(block_weight);

    const auto checks = static_cast<double>(block_weight);
    const double passing_odds = std::log((1 - if_right) / (1 - if_wrong));
    const double failing_odds = std::log(if_wrong / if_right);
    const double count = std::ceil((std::log(right / wrong) + checks * passing_odds) / (failing_odds + passing_odds));
    return static_cast<Index>(std::clamp(count, static_cast<double>(majority_of(block_weight)), checks));
  }

 private:
  /// The mean number of errors beyond the first in a failed check. The errors in a check are hypergeometric; each
  /// chance follows from the one before, which avoids lgamma and the global variable that it writes.
  static double mean_surplus(const qc_mdpc::Parameters& parameters) {
    const Index weight = parameters.weight();
    const Index errors = parameters.errors();
    const Index untouched = parameters.ciphertext_bits() - weight - errors;
    const Index fewest = std::max<Index>(0, -untouched);
    const Index most = std::min(weight, errors);
    std::vector<double> log_chances = {0};
    for (Index count = fewest; count < most; ++count) {
      const double ratio = static_cast<double>((weight - count) * (errors - count)) /
                           static_cast<double>((count + 1) * (untouched + count + 1));
      log_chances.push_back(log_chances.back() + std::log(ratio));
    }
    const double peak = *std::max_element(log_chances.begin(), log_chances.end());
    double total = 0;
    double surplus = 0;
    for (Index count = fewest | 1; count <= most; count += 2) {
      const double chance = std::exp(log_chances[count - fewest] - peak);
      total += chance;
      surplus += static_cast<double>(count - 1) * chance;
    }
    return surplus / total;
  }

  qc_mdpc::Parameters parameters_;
  double surplus_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::mdpc
