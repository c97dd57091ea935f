// The failure rate of a decoder of one's own, on all cores or on the GPU, and one of its failures in full.
#include <cstdlib>
#include <exception>
#include <iostream>

#include <bitloom/analysis.hpp>

namespace dfr = bitloom::dfr;
using bitloom::Index;

/// Flips one position at a time, under a threshold that falls from all of its checks to a bare majority.
struct FallingThreshold {
  static constexpr const char* name = "falling-threshold";

  KOKKOS_FUNCTION void operator()(dfr::Decoding& decoding) const {
    for (Index threshold = decoding.block_weight(); 2 * threshold > decoding.block_weight();) {
      const Index before = decoding.syndrome_weight();
      if (before == 0) return;
      for (Index position = 0; position < 2 * decoding.block_size(); ++position) {
        if (decoding.counter(position) >= threshold) decoding.flip(position);
      }
      if (decoding.syndrome_weight() == before) --threshold;
    }
  }
};

int main(int argc, char** argv) try {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  bitloom::Context context;
  const dfr::Campaign campaign{.block_sizes = {419, 467}, .weight = 30, .errors = 18, .trials = 300};

  const auto points = dfr::run(context, campaign, FallingThreshold{});
  for (const dfr::Point& point : points) {
    const dfr::Interval rate = dfr::interval(point.failures, point.trials);
    std::cout << "r = " << point.block_size << ": " << point.failures << " of " << point.trials
              << " failed, so the rate is " << rate.lower << " to " << rate.upper << '\n';
  }

  const Index number = points[0].failed_trials.at(0);
  const dfr::Trial trial = dfr::replay(campaign, 419, number, FallingThreshold{});
  std::cout << "In trial " << number << " at r = 419 it returned " << trial.estimate.size() << " positions for "
            << trial.error.size() << " errors\n";
  return trial.failed() && points[1].failures < points[0].failures ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
