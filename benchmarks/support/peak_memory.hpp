// The most memory that a piece of work holds at once, from Kokkos's allocation callbacks.
#pragma once

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <benchmark/benchmark.h>
#include <cstdint>
#include <string_view>

namespace bench {

/// Follows the allocations in the memory of `Space` while it lives; earlier ones do not count, and must outlive it.
/// Only one may live at a time. Kokkos's callbacks take no argument of ours, so the totals are static.
template <class Space>
class PeakMemory {
 public:
  PeakMemory() : earlier_callbacks_(Kokkos::Tools::Experimental::get_callbacks()) {
    held = 0;
    peak = 0;
    Kokkos::Tools::Experimental::set_allocate_data_callback(record<1>);
    Kokkos::Tools::Experimental::set_deallocate_data_callback(record<-1>);
  }

  PeakMemory(const PeakMemory&) = delete;
  PeakMemory& operator=(const PeakMemory&) = delete;
  PeakMemory(PeakMemory&&) = delete;
  PeakMemory& operator=(PeakMemory&&) = delete;
  ~PeakMemory() { Kokkos::Tools::Experimental::set_callbacks(earlier_callbacks_); }

  std::int64_t bytes() const { return peak; }

  /// Adds the counter `peak_bytes`.
  void report(benchmark::State& state) const { state.counters["peak_bytes"] = static_cast<double>(bytes()); }

 private:
  template <int Sign>
  static void record(Kokkos::Tools::SpaceHandle space, const char* /*label*/, const void* /*data*/,
                     std::uint64_t size) {
    if (std::string_view(space.name) != Space::memory_space::name()) return;
    held += Sign * static_cast<std::int64_t>(size);
    peak = std::max(peak, held);
  }

  static inline std::int64_t held = 0;
  static inline std::int64_t peak = 0;
  Kokkos::Tools::Experimental::EventSet earlier_callbacks_;
};

}  // namespace bench
