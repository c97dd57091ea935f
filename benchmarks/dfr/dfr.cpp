// bench_dfr: trials a second in whole campaigns, beside the constant-time decapsulation of BIKE-L1.
#include <algorithm>
#include <string>
#include <vector>

#include <bitloom/analysis/failure_rates.hpp>
#include <bitloom/bike.hpp>

#include "support/harness.hpp"

namespace bench {
namespace {

namespace dfr = bitloom::dfr;
using bitloom::Index;

/// The rate must be near the known one, and the host must agree about the first failure and the first trials.
bool is_right(const dfr::Campaign& campaign, const dfr::Point& point, double rate) {
  const double expected = rate * static_cast<double>(campaign.trials);
  const auto fails = [&](Index trial) { return dfr::replay(campaign, point.block_size, trial).failed(); };
  bool right = std::abs(static_cast<double>(point.failures) - expected) <= 0.1 * expected + 5 * std::sqrt(expected + 1);
  for (Index trial = 0; trial < 8; ++trial)
    right &= fails(trial) == std::ranges::binary_search(point.failed_trials, trial);
  return right && point.trials == campaign.trials && (point.failures == 0 || fails(point.failed_trials.front()));
}

void add_campaign(const std::string& operation, const dfr::Campaign& shape, BatchSize trials, double rate) {
  const std::string size =
      bitloom::detail::numbered_name(std::to_string(shape.block_sizes[0]), {shape.weight, shape.errors});
  add_on_every_space(operation, size, [=](benchmark::State& state, auto& context) {
    dfr::Campaign campaign = shape;
    campaign.trials = trials.on(context);
    std::vector<dfr::Point> points;
    measure(state, context, [&] { points = dfr::run(context, campaign); });
    check(state, is_right(campaign, points[0], rate));
    state.SetItemsProcessed(state.iterations() * campaign.trials);
  });
}

void time_decapsulation(benchmark::State& state) {
  using Kem = bitloom::Bike<bitloom::bike::L1, Kokkos::DefaultHostExecutionSpace>;
  const auto keys = Kem::generate_keys();
  const auto sent = Kem::encapsulate(keys.public_key);
  auto secret = Kem::encapsulate(keys.public_key).secret;
  for ([[maybe_unused]] auto iteration : state) secret = Kem::decapsulate(keys.secret_key, sent.ciphertext);
  check(state, secret == sent.secret);
  state.SetItemsProcessed(state.iterations());
}

}  // namespace

void register_benchmarks() {
  add("decaps", "cpu1", "BIKE-L1", time_decapsulation)->Unit(benchmark::kMicrosecond);
  dfr::Campaign campaign{.block_sizes = {9901}, .weight = 142, .errors = 134};
  add_campaign("bike", campaign, {1 << 14, 1 << 21}, 4.56e-3);
  campaign.decoder = dfr::Decoder::threshold;
  add_campaign("threshold", campaign, {1 << 14, 1 << 21}, 0);
  add_campaign(
      "bgf_model",
      {.block_sizes = {587}, .weight = 30, .errors = 18, .decoder = dfr::Decoder::bgf_model, .errors_per_key = 100},
      {1 << 18, 1 << 25}, 1.28e-6);
}

}  // namespace bench
