// Naming, timing and checking, shared by every benchmark program.
#pragma once

#include <benchmark/benchmark.h>
#include <functional>
#include <string>
#include <utility>

#include <bitloom/core/context.hpp>
#include <bitloom/core/scratch.hpp>

namespace bench {

/// Each program defines this; main calls it once Kokkos is running.
void register_benchmarks();

inline bool any_wrong_result = false;

/// Marks the run as failed, and the program's exit status too, unless the result was `correct`.
inline void check(benchmark::State& state, bool correct) {
  if (correct) return;
  any_wrong_result = true;
  state.SkipWithError("wrong result");
}

/// Registers `<operation>/<who>/<size>`.
inline auto* add(const std::string& operation, const std::string& who, const std::string& size,
                 std::function<void(benchmark::State&)> body) {
  const std::string name = operation + "/" + who + "/" + size;
  return benchmark::RegisterBenchmark(name.c_str(), std::move(body))->UseRealTime()->Unit(benchmark::kMillisecond);
}

inline Kokkos::DefaultHostExecutionSpace one_thread() {
#ifdef KOKKOS_ENABLE_OPENMP
  return Kokkos::OpenMP(1);
#else
  return {};
#endif
}

template <class Space>
Space whole() {
  return {};
}

/// The items of a batch, for each host thread and for a GPU.
struct BatchSize {
  bitloom::Index per_thread;
  bitloom::Index on_gpu;

  template <class Space>
  bitloom::Index on(const bitloom::Context<Space>& context) const {
    if constexpr (bitloom::detail::on_host<Space>) {
      return per_thread * bitloom::detail::threads_of(context.space());
    } else {
      return on_gpu;
    }
  }
};

/// Registers body(state, context) as cpu1, cpu and, in a GPU build, gpu.
template <class Body>
void add_on_every_space(const std::string& operation, const std::string& size, Body body,
                        benchmark::TimeUnit unit = benchmark::kMillisecond) {
  const auto add_on = [&](const char* who, auto make_space) {
    add(operation, who, size, [=](benchmark::State& state) {
      bitloom::Context context(make_space());
      body(state, context);
    })->Unit(unit);
  };
  add_on("cpu1", one_thread);
  add_on("cpu", whole<Kokkos::DefaultHostExecutionSpace>);
  if constexpr (!std::is_same_v<Kokkos::DefaultExecutionSpace, Kokkos::DefaultHostExecutionSpace>) {
    add_on("gpu", whole<Kokkos::DefaultExecutionSpace>);
  }
}

/// Registers body(state, context, count) likewise, with the figure items_per_second.
template <class Body>
void add_batch_on_every_space(const std::string& operation, const std::string& size, BatchSize batch, Body body) {
  add_on_every_space(operation, size, [=](benchmark::State& state, auto& context) {
    const bitloom::Index count = batch.on(context);
    body(state, context, count);
    state.SetItemsProcessed(state.iterations() * count);
  });
}

/// Runs `work` once to warm the Context, then times it with a fence after each run.
template <class Space, class Work>
void measure(benchmark::State& state, bitloom::Context<Space>& context, const Work& work) {
  work();
  context.fence();
  for ([[maybe_unused]] auto iteration : state) {
    work();
    context.fence();
  }
}

}  // namespace bench
