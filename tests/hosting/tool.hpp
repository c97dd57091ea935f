// A Kokkos tool that notes what a profiler would see.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>

namespace bitloom::test {

/// Only one may live at a time. The callbacks take no argument of ours, so the notes are static.
class Tool {
 public:
  struct Notes {
    /// Of kernels and allocations, those that are neither bitloom's nor Kokkos's own.
    std::set<std::string> strange_labels;
    std::set<std::uint32_t> kernel_instances;
    std::set<const void*> held;
    int allocations;
  };

  Tool() {
    namespace tools = Kokkos::Tools::Experimental;
    notes = {};
    tools::set_begin_parallel_for_callback(note_kernel);
    tools::set_begin_parallel_reduce_callback(note_kernel);
    tools::set_begin_parallel_scan_callback(note_kernel);
    tools::set_allocate_data_callback(
        [](Kokkos::Tools::SpaceHandle, const char* label, const void* data, std::uint64_t) {
          if (!is_ours(label)) return;
          notes.held.insert(data);
          ++notes.allocations;
        });
    tools::set_deallocate_data_callback(
        [](Kokkos::Tools::SpaceHandle, const char*, const void* data, std::uint64_t) { notes.held.erase(data); });
  }

  Tool(const Tool&) = delete;
  Tool& operator=(const Tool&) = delete;
  ~Tool() { Kokkos::Tools::Experimental::set_callbacks(earlier_callbacks_); }

  static inline Notes notes{};

 private:
  static bool is_ours(std::string_view label) {
    if (label.starts_with("bitloom::")) return true;
    if (!label.starts_with("Kokkos::")) notes.strange_labels.emplace(label);
    return false;
  }

  static void note_kernel(const char* label, std::uint32_t instance, std::uint64_t* /*id*/) {
    if (is_ours(label)) notes.kernel_instances.insert(instance);
  }

  Kokkos::Tools::Experimental::EventSet earlier_callbacks_ = Kokkos::Tools::Experimental::get_callbacks();
};

}  // namespace bitloom::test
