// Wipes what a call left on the stack: its temporaries and spilled registers, which no destructor can reach.
#pragma once

#include <cstddef>
#include <cstdint>

#include <bitloom/core/secret.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

template <std::size_t Kibibytes>
struct DeadStackWiper {
  DeadStackWiper() = default;
  DeadStackWiper(const DeadStackWiper&) = delete;
  DeadStackWiper& operator=(const DeadStackWiper&) = delete;
  [[gnu::noinline]] ~DeadStackWiper() {
    std::uint8_t frames[Kibibytes * 1024];
    wipe(frames, sizeof frames);
  }
};

template <class Body>
[[gnu::noinline]] void call_in_own_frame(const Body& body) {
  body();
}

/// Calls body(), and then wipes that much stack below the caller. The sizes in use suit optimised builds.
template <std::size_t Kibibytes, class Body>
void call_and_wipe_stack(const Body& body) {
  const DeadStackWiper<Kibibytes> wiper;
  call_in_own_frame(body);
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
