// Each decoder's threshold for every weight of a syndrome. The host tabulates them, so that all spaces agree.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include <bitloom/analysis/dfr/flipper.hpp>
#include <bitloom/analysis/logarithms.hpp>
#include <bitloom/bike/decoder.hpp>
#include <bitloom/bike/parameters.hpp>
#include <bitloom/qc_mdpc/threshold.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::dfr {

using Thresholds = std::vector<std::uint8_t>;

/// A level's rule, for another block weight.
inline Index bike_threshold(int level, const Shape& shape, Index syndrome_weight, bool checking) {
  bike::Shape rule = bike::shape_of<bitloom::bike::L1>;
  if (level == 3) rule = bike::shape_of<bitloom::bike::L3>;
  if (level == 5) rule = bike::shape_of<bitloom::bike::L5>;
  rule.d = shape.first_weight;
  auto weight = static_cast<Word>(syndrome_weight);
  bike::SetThreshold{rule, checking, &weight}(0);
  return static_cast<Index>(weight);
}

inline Thresholds bike_thresholds(int level, const Shape& shape) {
  // From here on nothing flips or turns gray.
  const Index out_of_reach = shape.first_weight + gray_gap + 1;
  Thresholds table;
  for (Index weight = 0; weight <= shape.block_size; ++weight) {
    table.push_back(std::min(bike_threshold(level, shape, weight, false), out_of_reach));
  }
  return table;
}

/// X: the errors beyond the first that the unsatisfied checks are expected to hold.
inline double expected_surplus(const Shape& shape) {
  const Index length = 2 * Index{shape.block_size};
  double surplus = 0;
  for (int count = 3; count <= std::min(shape.weight(), shape.errors); count += 2) {
    const double ways =
        log2_binomial(shape.weight(), count) + log2_binomial(length - shape.weight(), shape.errors - count);
    surplus += (count - 1) * std::exp2(ways - log2_binomial(length, shape.errors));
  }
  return shape.block_size * surplus;
}

/// The rule of Arpin et al.: the least counter at which errors are expected to be as many as other positions, or d + 1.
/// Unlike QcMdpc's, it has no floor and does not bound its chances, which is why it compares powers and not logarithms.
inline Thresholds model_thresholds(const Shape& shape) {
  const int checks = shape.first_weight;
  const auto expected_counts = [checks](long double positions, long double unsatisfied) {
    const long double chance = unsatisfied / (positions * checks);
    std::vector<long double> counts(checks + 1, positions);
    long double power = 1;
    for (int count = 1; count <= checks; ++count) counts[count] *= power *= chance;
    power = 1;
    for (int count = checks - 1; count >= 0; --count) counts[count] *= power *= 1 - chance;
    return counts;
  };
  const double surplus = expected_surplus(shape);
  Thresholds table;
  for (int weight = 0; weight <= shape.block_size; ++weight) {
    const auto wrong = expected_counts(shape.errors, weight + surplus);
    const auto right = expected_counts(2 * shape.block_size - shape.errors, shape.weight() * weight - surplus);
    int threshold = 0;
    while (threshold <= checks && wrong[threshold] < right[threshold]) ++threshold;
    table.push_back(threshold);
  }
  return table;
}

/// Those of the first block, then those of the second.
inline Thresholds qc_mdpc_thresholds(const Shape& shape) {
  const mdpc::ThresholdModel model({2, shape.block_size, shape.weight(), shape.errors});
  Thresholds table;
  for (int block = 0; block < 2; ++block) {
    for (Index weight = 0; weight <= shape.block_size; ++weight) {
      table.push_back(model.threshold(shape.block_weight(block), weight));
    }
  }
  return table;
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::dfr
