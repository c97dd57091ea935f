#include "heap_watch.hpp"

#include <algorithm>
#include <cstdlib>
#include <malloc.h>
#include <new>

namespace bitloom::test {
namespace {

struct Watch {
  std::span<const std::uint8_t> secret;
  HeapUse use;
};

thread_local Watch* watch = nullptr;

/// Zeroed, so that a block never shows what an earlier one held.
void* allocate(std::size_t bytes) {
  if (watch != nullptr) watch->use.largest_request = std::max(watch->use.largest_request, bytes);
  return std::calloc(std::max<std::size_t>(bytes, 1), 1);
}

void release(void* block) {
  if (watch != nullptr && block != nullptr) {
    const auto* const first = static_cast<const std::uint8_t*>(block);
    const auto* const last = first + malloc_usable_size(block);
    if (std::search(first, last, watch->secret.begin(), watch->secret.end()) != last)
      ++watch->use.blocks_freed_with_secret;
  }
  std::free(block);
}

}  // namespace

HeapUse watch_heap(std::span<const std::uint8_t> secret, const std::function<void()>& call) {
  static thread_local Watch current;
  current = {secret, {}};
  watch = &current;
  call();
  watch = nullptr;
  return current.use;
}

}  // namespace bitloom::test

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the standard library's names are reserved
void* operator new(std::size_t bytes) {
  if (void* const block = bitloom::test::allocate(bytes)) return block;
  throw std::bad_alloc();
}
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept { return bitloom::test::allocate(bytes); }
void operator delete(void* block) noexcept { bitloom::test::release(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { bitloom::test::release(block); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
