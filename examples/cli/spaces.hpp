// From --space and --threads to a running Kokkos and a Context.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <map>
#include <string>
#include <type_traits>
#include <vector>

#include <bitloom/core/context.hpp>

#include "command.hpp"
#include "machine/gpu.hpp"
#include "report.hpp"

namespace cli {

using Cpu = Kokkos::DefaultHostExecutionSpace;
/// The same as Cpu in a build without a GPU.
using Gpu = Kokkos::DefaultExecutionSpace;

inline constexpr bool has_gpu = !std::is_same_v<Cpu, Gpu>;

/// Holds the count that the environment asks for to the same limit as --threads.
inline void choose_threads(const Settings& settings, Kokkos::InitializationSettings& start) {
  unsetenv("KOKKOS_NUM_THREADS");  // Kokkos takes it unchecked, or aborts
  auto threads = static_cast<int>(settings.threads);
#ifdef KOKKOS_ENABLE_OPENMP
  if (threads == 0) threads = std::clamp(omp_get_max_threads(), 1, most_threads);
  omp_set_num_threads(threads);  // Kokkos starts OpenMP's own number of threads once, to count them
#endif
  if (threads > 0) start.set_num_threads(threads);
}

inline void require_space(const Settings& settings) {
  if (settings.space == "gpu" && !has_gpu) {
    throw bitloom::ArgumentError(
        "--space gpu: this build has no GPU back end\nhint: use --space cpu, or build with a Kokkos for CUDA or HIP");
  }
}

/// Keeps Kokkos running while body(context) works on the chosen space.
template <class Body>
Status run_on_space(const Settings& settings, const Body& body) {
  require_space(settings);
  machine::require_gpu();
  Kokkos::InitializationSettings start;
  start.set_disable_warnings(true);
  choose_threads(settings, start);
  const Kokkos::ScopeGuard kokkos(start);
  if (has_gpu && settings.space != "cpu") {
    bitloom::Context<Gpu> context;
    return body(context);
  }
  bitloom::Context<Cpu> context;
  return body(context);
}

template <class Space>
void describe_space(const bitloom::Context<Space>& /*context*/, Report& report) {
  // NOLINTNEXTLINE(readability-static-accessed-through-instance): it is static in some versions of Kokkos only
  const std::int64_t threads = Cpu().concurrency();
  report.add("space", std::string(std::is_same_v<Space, Cpu> ? "cpu" : "gpu"));
  report.add("threads", threads);
  report.add("instruction_set", std::string(bitloom::instruction_set));
}

/// For each operation, the kernels that have run it.
inline Report kernel_report(const std::vector<bitloom::KernelUse>& uses) {
  std::map<std::string, std::vector<std::string>> kernels;
  for (const bitloom::KernelUse& use : uses) kernels[std::string(use.operation)].emplace_back(use.kernel);
  Report report;
  for (const auto& [operation, names] : kernels) report.add(operation, names);
  return report;
}

}  // namespace cli
