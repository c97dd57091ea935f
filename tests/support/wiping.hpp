// Looks for secrets that were left behind in work space or in freed memory.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "support/window.hpp"

namespace bitloom::test {

template <class Space>
bool all_zero(const Word* words, Index count) {
  const std::vector<Word> copy = fetched<Space>(words, count);
  return std::all_of(copy.begin(), copy.end(), [](Word word) { return word == 0; });
}

template <class Space>
bool workspace_is_wiped(Context<Space>& context) {
  const auto& buffers = detail::state_of(context).buffers;
  return context.workspace_bytes() > 0 && std::all_of(buffers.begin(), buffers.end(), [](const auto& buffer) {
           return all_zero<Space>(buffer.data(), static_cast<Index>(buffer.size()));
         });
}

/// Looks into each of bitloom's allocations on `Space` just before it is freed. Only one may live at a time.
template <class Space>
class FreedMemory {
 public:
  FreedMemory() : earlier_callbacks_(Kokkos::Tools::Experimental::get_callbacks()) {
    totals = {};
    // A callback's address is that of Kokkos's header, whose size a first allocation shows.
    Kokkos::Tools::Experimental::set_allocate_data_callback(note_address);
    const Kokkos::View<Word*, typename Space::memory_space> probe("test::probe", 1);
    totals.header_words = probe.data() - totals.probe_address;
    Kokkos::Tools::Experimental::set_deallocate_data_callback(inspect);
  }

  FreedMemory(const FreedMemory&) = delete;
  FreedMemory& operator=(const FreedMemory&) = delete;
  FreedMemory(FreedMemory&&) = delete;
  FreedMemory& operator=(FreedMemory&&) = delete;
  ~FreedMemory() { Kokkos::Tools::Experimental::set_callbacks(earlier_callbacks_); }

  Index wiped() const { return totals.wiped; }
  Index not_wiped() const { return totals.not_wiped; }

 private:
  struct Totals {
    const Word* probe_address;
    Index header_words;
    Index wiped;
    Index not_wiped;
  };

  static void note_address(Kokkos::Tools::SpaceHandle /*space*/, const char* label, const void* address,
                           std::uint64_t /*bytes*/) {
    if (std::string_view(label) == "test::probe") totals.probe_address = static_cast<const Word*>(address);
  }

  static void inspect(Kokkos::Tools::SpaceHandle space, const char* label, const void* address, std::uint64_t bytes) {
    if (!std::string_view(label).starts_with("bitloom::")) return;
    if (std::string_view(space.name) != Space::memory_space::name()) return;
    const Word* words = static_cast<const Word*>(address) + totals.header_words;
    ++(all_zero<Space>(words, static_cast<Index>(bytes / sizeof(Word))) ? totals.wiped : totals.not_wiped);
  }

  static inline Totals totals{};
  Kokkos::Tools::Experimental::EventSet earlier_callbacks_;
};

}  // namespace bitloom::test
