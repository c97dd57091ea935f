#include <Kokkos_Core.hpp>
#include <benchmark/benchmark.h>
#include <exception>
#include <iostream>
#include <string>

#include <bitloom/core/scratch.hpp>

#include "machine/gpu.hpp"
#include "support/harness.hpp"

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  machine::require_gpu();
  const Kokkos::ScopeGuard kokkos(Kokkos::InitializationSettings().set_disable_warnings(true));
  benchmark::AddCustomContext("bitloom", bitloom::version);
  benchmark::AddCustomContext("instruction_set", bitloom::instruction_set);
  benchmark::AddCustomContext("threads", std::to_string(bitloom::detail::threads_of(bitloom::detail::Host())));
  bench::register_benchmarks();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return bench::any_wrong_result ? 1 : 0;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 2;
}
