// Where a KEM command computes. One call does not repay starting a GPU, so that serves only when it is asked for.
#pragma once

#include <functional>
#include <iostream>
#include <string>

#include "scheme_table.hpp"
#include "spaces.hpp"

namespace cli {

/// Runs body(calls). Kokkos starts only for the GPU.
inline Status run_kem(const Settings& settings, const Scheme& scheme,
                      const std::function<Status(const KemCalls&)>& body) {
  if (settings.space != "gpu") return body(scheme.on_cpu);
  return run_on_space(settings, [&](auto& /*context*/) { return body(scheme.on_gpu); });
}

/// The GPU runs only batches, which derive their items' randomness in a way of their own.
inline void note_seeded_on_cpu(const Settings& settings, const std::string& consequence) {
  require_space(settings);
  if (settings.space != "gpu") return;
  std::cerr << "note: the GPU cannot give the standard's result for a seed, so " << consequence << '\n';
}

inline Report kem_report(const Settings& settings, const Scheme& scheme) {
  Report report;
  report.add("scheme", scheme.name);
  report.add("space", std::string(settings.space == "gpu" ? "gpu" : "cpu"));
  return report;
}

}  // namespace cli
