#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <doctest/doctest.h>
#include <limits>
#include <string>

#include <bitloom/analysis/isd_limits.hpp>
#include <bitloom/analysis/isd_model.hpp>

#include "analysis/facts.hpp"

namespace bitloom::test {
namespace {

using isd::Algorithm;
using isd::Cost;
using isd::Problem;

constexpr std::array algorithms{Algorithm::prange, Algorithm::lee_brickell, Algorithm::stern, Algorithm::dumer};

Cost cost(const Problem& problem, Algorithm algorithm) {
  REQUIRE(!detail::why_no_estimate(problem));
  return detail::IsdModel(problem).best(algorithm);
}

double gap(double a, double b) { return std::abs(a - b); }

bool refused(const Problem& problem, const std::string& phrase) {
  return detail::why_no_estimate(problem).value_or("").find(phrase) != std::string::npos;
}

void check_sane(const Problem& problem) {
  INFO(problem.length, " ", problem.dimension, " ", problem.errors);
  for (const Algorithm algorithm : algorithms) {
    const Cost found = cost(problem, algorithm);
    CHECK(std::isfinite(found.log2_time + found.log2_memory));
    CHECK(found.log2_iterations >= 0);
    CHECK(found.log2_time > found.log2_iterations);
  }
  CHECK(cost(problem, Algorithm::lee_brickell).log2_time <= cost(problem, Algorithm::prange).log2_time);
}

TEST_CASE("binomials agree with a product of ratios") {
  for (const std::int64_t n : {std::int64_t{20}, std::int64_t{21}, std::int64_t{999}, detail::longest_estimated_code}) {
    double expected = 0;
    for (std::int64_t chosen = 0; chosen <= n && chosen < 1000; ++chosen) {
      CHECK(gap(detail::log2_binomial(n, chosen), expected) < (n < 1000 ? 1e-8 : 1e-3));
      expected += std::log2(static_cast<double>(n - chosen) / static_cast<double>(chosen + 1));
    }
  }
  CHECK(std::exp2(detail::log2_binomial(5, 6)) == 0);
  CHECK(std::exp2(detail::log2_binomial(5, -1)) == 0);
}

TEST_CASE("times, memory and best parameters are the reference's") {
  for (const CostFact& fact : cost_facts) {
    INFO(std::string(fact.name));
    for (std::size_t i = 0; i < algorithms.size(); ++i) {
      CHECK(gap(cost(fact.problem, algorithms[i]).log2_time, fact.times[i]) < 0.02);
    }
    CHECK(gap(cost(fact.problem, Algorithm::prange).log2_memory, fact.prange_memory) < 0.02);
    CHECK(cost(fact.problem, Algorithm::lee_brickell).p == 2);
    const Cost dumer = cost(fact.problem, Algorithm::dumer);
    CHECK(gap(dumer.log2_memory, fact.dumer_memory) < 0.02);
    CHECK(dumer.p == fact.dumer_p);
    CHECK(dumer.l == fact.dumer_l);
  }
}

TEST_CASE("the costs of binary OLSC") {
  for (const OlscFact& fact : olsc_facts) {
    INFO(fact.order);
    const Problem problem{fact.order * (fact.order + 2 * fact.errors), fact.order * fact.order, fact.errors};
    CHECK(gap(cost(problem, Algorithm::prange).log2_iterations, fact.iterations) < 0.06);
    CHECK(gap(cost(problem, Algorithm::prange).log2_time, fact.prange) < 0.06);
    CHECK(gap(cost(problem, Algorithm::dumer).log2_time, fact.dumer) < 0.06);
  }
}

TEST_CASE("the rotations of BIKE-L1's syndrome save their square root, and for Prange almost their number") {
  const Problem message{24646, 12323, 134, 1, 12323};
  CHECK(gap(cost(message, Algorithm::dumer).log2_time, 146.57) < 0.02);
  CHECK(gap(cost(message, Algorithm::stern).log2_time, 153.38 - std::log2(12323) / 2) < 0.02);
  // The elimination has half as many columns again.
  CHECK(gap(cost(message, Algorithm::prange).log2_time, 174.07 - std::log2(12323 / 1.5)) < 0.02);
  CHECK(gap(cost(message, Algorithm::lee_brickell).log2_time, 162.65 - std::log2(12323) / 2) < 0.5);
}

TEST_CASE("an error so heavy that many share its syndrome is easier to match") {
  CHECK(gap(cost({200, 100, 50}, Algorithm::prange).log2_iterations, 100 - detail::log2_binomial(100, 50)) < 1e-9);
}

TEST_CASE("with one error, Stern and Dumer are Prange") {
  const Problem problem{1000, 500, 1};
  CHECK(gap(cost(problem, Algorithm::prange).log2_iterations, 1) < 1e-6);
  CHECK(cost(problem, Algorithm::stern).log2_time == cost(problem, Algorithm::prange).log2_time);
  CHECK(cost(problem, Algorithm::dumer).p == 0);
}

TEST_CASE("every tiny problem, and each corner of the largest, has a finite cost") {
  for (std::int64_t n = 2; n <= 12; ++n) {
    for (std::int64_t k = 1; k < n; ++k) {
      for (std::int64_t t = 1; t <= n - k; ++t) {
        check_sane({n, k, t});
        check_sane({n, k, t, 1, n, n});
      }
    }
  }
  constexpr std::int64_t longest = detail::longest_estimated_code;
  for (const std::int64_t k : {std::int64_t{1}, longest / 2, longest - 1}) {
    for (const std::int64_t t : {std::int64_t{1}, (longest - k + 9) / 10, longest - k}) check_sane({longest, k, t});
  }
}

TEST_CASE("a problem without an estimate gets the reason") {
  using Limits = std::numeric_limits<std::int64_t>;
  CHECK(refused({}, "the length must be in 2..4294967296, not 0"));
  CHECK(refused({Limits::min(), 1, 1}, "the length"));
  CHECK(refused({detail::longest_estimated_code + 1, 1, 1}, "the length"));
  CHECK(refused({100, Limits::min(), 1}, "the dimension must be in 1..99"));
  CHECK(refused({100, 100, 1}, "the dimension"));
  CHECK(refused({100, 60, 0}, "errors must be in 1..40"));
  CHECK(refused({100, 60, 41}, "errors must be in 1..40"));
  CHECK(refused({100, 60, 4, 0}, "at least 1 bit"));
  CHECK(refused({100, 60, 4, 2}, "symbols of 2 bits have no estimate"));
  CHECK(refused({100, 60, 4, 1, 0}, "syndromes must be in 1..100"));
  CHECK(refused({100, 60, 4, 1, 1, Limits::max()}, "solutions must be in 1..100"));
}

}  // namespace
}  // namespace bitloom::test
