#include <cmath>

#include <bitloom/interop/failure_fit.hpp>

#include "analysis/campaigns.hpp"

namespace bitloom::test {
namespace {

doctest::Approx close_to(double value, double tolerance = 1e-9) {
  return doctest::Approx(value).scale(0).epsilon(tolerance);
}

}  // namespace

TEST_CASE("an interval's ends are the beta quantiles") {
  struct Case {
    Index failures;
    Index trials;
    double confidence;
    double lower;
    double upper;
  };
  // From SciPy's beta.ppf.
  const std::vector<Case> cases = {
      {1, 2, 0.95, 1.257911709343e-02, 9.874208829066e-01},
      {5, 100, 0.95, 1.643187918205e-02, 1.128349111055e-01},
      {7, 100000000, 0.95, 2.814363096348e-08, 1.442267483304e-07},
      {45608, 10000000, 0.999, 4.491011849653e-03, 4.631337195709e-03},
      {74303, 100000, 0.95, 7.403097031032e-01, 7.457361945984e-01},
      {3, 1000000000000000, 0.99, 3.378633887277e-16, 1.097747749533e-14},
      {99999999, 1000000000000, 0.95, 9.998040128714e-05, 1.000195996067e-04},
      {100000000, 1000000000000, 0.95, 9.998040228705e-05, 1.000196006068e-04},
      {300000000000, 1000000000000, 0.95, 2.999991018318e-01, 3.000008981694e-01},
  };
  for (const Case& known : cases) {
    CAPTURE(known.failures);
    const dfr::Interval found = dfr::interval(known.failures, known.trials, known.confidence);
    CHECK(found.lower == close_to(known.lower));
    CHECK(found.upper == close_to(known.upper));
  }
}

TEST_CASE("no failures give an upper bound, and no successes a lower one") {
  for (const Index trials : {Index{1}, Index{100}, Index{1} << 53}) {
    const double bound = -std::expm1(std::log(0.025) / static_cast<double>(trials));
    CHECK(dfr::interval(0, trials).lower == 0);
    CHECK(dfr::interval(0, trials).upper == close_to(bound));
    CHECK(dfr::interval(trials, trials).lower == close_to(1 - bound));
    CHECK(dfr::interval(trials, trials).upper == 1);
  }
  CHECK(dfr::interval(0, 0).upper == 1);
  CHECK_REFUSES(ArgumentError, dfr::interval(3, 2), "2 trials cannot have 3 failures");
  CHECK_REFUSES(ArgumentError, dfr::interval(-1, 2), "-1 failures");
  CHECK_REFUSES(ArgumentError, dfr::interval(1, 2, 95), "confidence");
  CHECK_REFUSES(ArgumentError, dfr::interval(1, 2, std::nan("")), "confidence");
}

TEST_CASE("the fit weighs each point by its failures, and leaves out those with none or nearly all") {
  const Points points = {{9901, 10'000'000, 45'608}, {9601, 100'000, 74'303}, {9001, 50, 50},
                         {9401, 3000, 2990},         {9701, 100'000, 33'302}, {12323, 1000, 0},
                         {9801, 1'000'000, 60'622}};
  const dfr::Fit fit = dfr::fit(points).value_or(dfr::Fit{});
  // From NumPy's polyfit.
  CHECK(fit.slope == close_to(-0.02195333826, 1e-7));
  CHECK(fit.intercept == close_to(210.494382, 1e-7));
  CHECK(fit.slope_error == close_to(2.045184387e-05, 1e-7));
  CHECK(fit.chi_square == close_to(52447.80299, 1e-7));
  CHECK(fit.points == 4);
  CHECK(fit.least_block_size == 9601);
  CHECK(fit.most_block_size == 9901);

  const dfr::Fit exact = dfr::fit(Points{{100, 1024, 256}, {110, 1024, 8}}).value_or(dfr::Fit{});
  CHECK(exact.log2_rate_at(120) == close_to(-12));
  CHECK(exact.block_size_at(-128) == close_to(352));
  CHECK(!dfr::fit(Points{}));
  CHECK(!dfr::fit(Points{{100, 10, 5}, {100, 20, 5}, {200, 10, 0}}));
}

}  // namespace bitloom::test
