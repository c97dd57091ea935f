// Each published row again, with as many trials and the default seed.
#include <cmath>
#include <iostream>

#include "analysis/campaigns.hpp"
#include "cli/dfr_published.hpp"

namespace bitloom::test {
namespace {

/// Fisher's exact test, two-sided, for two samples of one size.
double p_value(Index trials, Index first, Index second) {
  double tail = 0;
  for (Index own = 0; own <= std::min(first, second); ++own) {
    tail += std::exp2(detail::log2_binomial(trials, own) + detail::log2_binomial(trials, first + second - own) -
                      detail::log2_binomial(2 * trials, first + second));
  }
  return std::min(1.0, 2 * tail);
}

void check_rows(dfr::Campaign campaign, Index most_trials) {
  Context<> context;
  const cli::PublishedCounts published = cli::published_counts(campaign);
  REQUIRE(published.points.at(1).trials <= most_trials);
  for (const dfr::Point& row : published.points) {
    if (row.trials > most_trials) continue;
    campaign.block_sizes = {row.block_size};
    campaign.trials = row.trials;
    // With a thousand keys or more, the trials are close to independent.
    if (campaign.decoder == dfr::Decoder::bgf_model) campaign.errors_per_key = std::min<Index>(100, row.trials / 1000);
    const Index failures = dfr::run(context, campaign)[0].failures;
    const double p = p_value(row.trials, failures, row.failures);
    std::cout << "r = " << row.block_size << ": " << failures << " of " << row.trials << " failed; " << published.source
              << " has " << row.failures << "; p = " << p << '\n';
    CHECK(p > 0.001);
  }
}

void check_tables(Index most_trials_of_bike, Index most_trials_of_model) {
  check_rows({.weight = 142, .errors = 134}, most_trials_of_bike);
  check_rows({.weight = 30, .errors = 18, .decoder = dfr::Decoder::bgf_model}, most_trials_of_model);
}

}  // namespace

TEST_CASE("the two-sample test has the p-values of the tea-tasting tables") {
  CHECK(p_value(4, 3, 1) == doctest::Approx(34.0 / 70));
  CHECK(p_value(4, 0, 4) == doctest::Approx(2.0 / 70));
  CHECK(p_value(100'000'000, 128, 190) < 0.001);
}

TEST_CASE("the cheap rows of the published tables" * doctest::skip()) { check_tables(100'000, 1'000'000); }

TEST_CASE("all rows of the published tables" * doctest::skip()) { check_tables(10'000'000, 100'000'000); }

}  // namespace bitloom::test
