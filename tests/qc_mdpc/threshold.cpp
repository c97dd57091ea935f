#include <algorithm>
#include <cmath>

#include "qc_mdpc/scheme.hpp"

namespace bitloom::test {
namespace {

/// The logarithm of a binomial coefficient.
double log_choose(double n, double k) { return std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1); }

/// The mean number of errors beyond the first in a failed check, straight from its definition.
double surplus_of(double n, double w, double t) {
  double total = 0;
  double surplus = 0;
  for (int count = 1; count <= std::min(w, t); count += 2) {
    const double chance = std::exp(log_choose(w, count) + log_choose(n - w, t - count) - log_choose(n, t));
    total += chance;
    surplus += (count - 1) * chance;
  }
  return surplus / total;
}

/// The least majority of failed checks that a wrong position is likelier to be behind than a right one, by search.
Index likeliest_threshold(const Parameters& parameters, Index checks, Index syndrome_weight) {
  const auto n = static_cast<double>(parameters.ciphertext_bits());
  const auto w = static_cast<double>(parameters.weight());
  const auto t = static_cast<double>(parameters.errors());
  const double surplus = surplus_of(n, w, t);
  const double per_check = static_cast<double>(syndrome_weight) / (w / static_cast<double>(parameters.blocks()));
  const double if_wrong = std::min(per_check * (1 + surplus) / t, 0.99);
  const double if_right = per_check * (w - 1 - surplus) / (n - t);
  const auto log_likelihood = [&](double positions, double chance, Index failed) {
    return std::log(positions) + static_cast<double>(failed) * std::log(chance) +
           static_cast<double>(checks - failed) * std::log(1 - chance);
  };
  Index failed = checks / 2 + 1;
  while (failed < checks && log_likelihood(t, if_wrong, failed) < log_likelihood(n - t, if_right, failed)) ++failed;
  return failed;
}

}  // namespace

TEST_CASE("threshold: known answers") {
  CHECK(detail::mdpc::ThresholdModel({2, 4801, 90, 84}).threshold(45, 1917) == 29);
  CHECK(detail::mdpc::ThresholdModel({2, 32771, 274, 264}).threshold(137, 14615) == 82);
}

TEST_CASE("threshold: where a position becomes more likely wrong than right") {
  for (const Parameters& parameters : {Parameters(2, 4801, 90, 84), {4, 20483, 644, 137}, {2, 24000, 60, 20}}) {
    const detail::mdpc::ThresholdModel model(parameters);
    const Index checks = parameters.block_weight(0);
    for (Index syndrome_weight = 1; syndrome_weight < parameters.block_size() / 2; syndrome_weight += 37) {
      INFO(parameters.name(), " with a syndrome of weight ", syndrome_weight);
      CHECK(model.threshold(checks, syndrome_weight) == likeliest_threshold(parameters, checks, syndrome_weight));
    }
  }
}

TEST_CASE("threshold: a majority of the checks and at most all, however odd the parameters") {
  for (const Parameters& parameters : {Parameters(2, 2, 2, 1), {2, 2, 2, 3}, {2, 40, 78, 79}, {5, 40, 150, 100}}) {
    const detail::mdpc::ThresholdModel model(parameters);
    const Index checks = parameters.block_weight(0);
    for (Index syndrome_weight = 0; syndrome_weight <= parameters.block_size(); ++syndrome_weight) {
      INFO(parameters.name(), " with a syndrome of weight ", syndrome_weight);
      CHECK(2 * model.threshold(checks, syndrome_weight) > checks);
      CHECK(model.threshold(checks, syndrome_weight) <= checks);
    }
  }
}

}  // namespace bitloom::test
