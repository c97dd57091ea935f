// Timing a batch with its arguments resident, and with them passing through a GPU from the host.
//
// A load is a class template over the space that holds its arguments. It is made from a shape and a count, and has
// run(context), and is_right(context), which checks a run. Its static `bytes(shape)` is what an item counts as, or
// zero.
#pragma once

#include <algorithm>
#include <cstring>
#include <future>
#include <list>
#include <sched.h>
#include <string>
#include <vector>

#include "support/harness.hpp"

namespace bench {

template <class Load, class Shape>
void set_rate(benchmark::State& state, const Shape& shape, bitloom::Index count) {
  state.SetItemsProcessed(state.iterations() * count);
  if (Load::bytes(shape) > 0) state.SetBytesProcessed(state.iterations() * count * Load::bytes(shape));
}

/// New threads inherit the one core to which OpenMP has bound this one, and would wait for it there.
class OnAnyCore {
 public:
  OnAnyCore() {
    sched_getaffinity(0, sizeof bound_, &bound_);
    cpu_set_t any;
    std::memset(&any, 0xff, sizeof any);
    sched_setaffinity(0, sizeof any, &any);
  }
  OnAnyCore(const OnAnyCore&) = delete;
  OnAnyCore& operator=(const OnAnyCore&) = delete;
  ~OnAnyCore() { sched_setaffinity(0, sizeof bound_, &bound_); }

 private:
  cpu_set_t bound_{};
};

/// Each of several host threads sends its share through its own instance, so one's copies overlap another's work.
template <class Load, class Space, class Shape>
void measure_with_transfers(benchmark::State& state, const Shape& shape, bitloom::Index count,
                            bitloom::Index least_share) {
  const auto shares = static_cast<int>(std::clamp<bitloom::Index>(count / least_share, 1, 8));
  struct Share {
    Share(const Space& instance, const Shape& its_shape, bitloom::Index items)
        : context(instance), load(its_shape, items) {}
    bitloom::Context<Space> context;
    Load load;
  };
  std::list<Share> all;
  for (const Space& instance : Kokkos::Experimental::partition_space(Space(), std::vector<int>(shares, 1))) {
    all.emplace_back(instance, shape, count / shares);
    check(state, all.back().load.is_right(all.back().context));
  }
  const OnAnyCore unbound;
  measure(state, all.front().context, [&] {
    std::vector<std::future<void>> running;
    for (Share& share : all) {
      running.push_back(std::async(&share == &all.front() ? std::launch::deferred : std::launch::async,
                                   [&] { share.load.run(share.context); }));
    }
    for (auto& one : running) one.get();
  });
  set_rate<Load>(state, shape, count / shares * shares);
}

/// Registers `operation` on every space, and in a GPU build `operation`_transfer, with transfers. A share of fewer than
/// `least_share` items is not worth a thread.
template <template <class> class Load, class Shape>
void add_load(const std::string& operation, const std::string& size, const Shape& shape, bitloom::Index count,
              bitloom::Index least_share) {
  add_on_every_space(
      operation, size,
      [=]<class Space>(benchmark::State& state, bitloom::Context<Space>& context) {
        Load<Space> load(shape, count);
        check(state, load.is_right(context));
        measure(state, context, [&] { load.run(context); });
        set_rate<Load<Space>>(state, shape, count);
      },
      benchmark::kMicrosecond);
  using Gpu = std::conditional_t<true, Kokkos::DefaultExecutionSpace, Shape>;
  if constexpr (!bitloom::detail::on_host<Gpu>) {
    add(operation + "_transfer", "gpu", size, [=](benchmark::State& state) {
      measure_with_transfers<Load<bitloom::detail::Host>, Gpu>(state, shape, count, least_share);
    })->Unit(benchmark::kMicrosecond);
  }
}

}  // namespace bench
