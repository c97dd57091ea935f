// Looks for secrets that a call has left on its stack.
#pragma once

#include <array>
#include <bit>
#include <functional>
#include <set>

#include <bitloom/core/bytes.hpp>
#include <bitloom/core/secret.hpp>

#include "support/bytes.hpp"
#include "support/threads.hpp"

namespace bitloom::test {

// Without optimisation, or with AddressSanitizer, frames are deeper than what the library wipes.
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
inline constexpr bool frames_are_compact = true;
#else
inline constexpr bool frames_are_compact = false;
#endif

/// How many words of `secrets` lie in a thread's stack once it has run `body`.
inline Index left_on_stack(const Bytes& secrets, const std::function<void()>& body) {
  // Binding a shared library's function on its first call would save registers on the stack. A thread's exit calls
  // some too, so the first of the two runs is in a thread as well.
  Bytes stack;
  for (int run = 0; run < 2; ++run) {
    stack.assign(std::size_t{1} << 20, 0);
    const SmallThread thread(
        [&] {
          // Keeps the frames of the thread's exit away from those of the body.
          std::array<std::uint8_t, 16384> gap{};
          detail::keep_stores(gap.data());
          body();
        },
        stack);
  }
  std::set<Word> words;
  for (Index w = 0; w < std::ssize(secrets) / 8; ++w) {
    const Word word = detail::read_word(secrets.data(), std::ssize(secrets), w);
    if (std::popcount(word) > 16) words.insert(word);
  }
  Index found = 0;
  for (Index w = 0; w < std::ssize(stack) / 8; ++w) {
    found += static_cast<Index>(words.count(detail::read_word(stack.data(), std::ssize(stack), w)));
  }
  return found;
}

}  // namespace bitloom::test
