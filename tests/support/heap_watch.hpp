// Looks at what passes through operator new and operator delete.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

namespace bitloom::test {

struct HeapUse {
  std::size_t largest_request = 0;
  int blocks_freed_with_secret = 0;
};

/// What call() does to the heap on this thread.
HeapUse watch_heap(std::span<const std::uint8_t> secret, const std::function<void()>& call);

}  // namespace bitloom::test
