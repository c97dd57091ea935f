// Marks secrets as undefined memory, so that valgrind or MemorySanitizer reports each branch and address that depends
// on one. It must come before the library's headers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>

#ifdef __has_feature
#if __has_feature(memory_sanitizer)
#define BITLOOM_TEST_MEMORY_SANITIZER
#endif
#endif

#ifdef BITLOOM_TEST_MEMORY_SANITIZER
#include <sanitizer/msan_interface.h>
#else
#include <valgrind/memcheck.h>
#endif

namespace bitloom::test {

#ifdef BITLOOM_TEST_MEMORY_SANITIZER
inline constexpr bool marks_follow_carries = false;
inline void mark_secret(const void* memory, std::size_t bytes) { __msan_poison(memory, bytes); }
inline void mark_public(const void* memory, std::size_t bytes) { __msan_unpoison(memory, bytes); }
inline bool word_is_secret(const void* word) { return __msan_test_shadow(word, 8) >= 0; }
#else
inline constexpr bool marks_follow_carries = true;
inline void mark_secret(const void* memory, std::size_t bytes) { VALGRIND_MAKE_MEM_UNDEFINED(memory, bytes); }
inline void mark_public(const void* memory, std::size_t bytes) { VALGRIND_MAKE_MEM_DEFINED(memory, bytes); }
inline bool word_is_secret(const void* word) {
  std::uint64_t undefined = 0;
  static_cast<void>(VALGRIND_GET_VBITS(word, &undefined, 8));
  return undefined != 0;
}
#endif

/// doctest would bring in the standard library's streams, which MemorySanitizer cannot follow.
inline void require(bool holds, const char* claim) {
  if (holds) return;
  std::fprintf(stderr, "not true: %s\n", claim);
  std::exit(1);
}

/// A result without marks means that no tool is watching, or that it lost track of the secret on the way.
inline void require_secret(std::span<const std::uint8_t> result, int line = __builtin_LINE()) {
  for (std::size_t first = 0; first + 8 <= result.size(); first += 8) {
    const bool marked = word_is_secret(result.data() + first);
    if (!marked) std::fprintf(stderr, "byte %zu, checked on line %d\n", first, line);
    require(marked, "the marks reach every word of a result");
  }
}

/// The library may publish a yes or a no at a time, and nothing wider.
inline void publish_answer(const std::uint64_t* word, std::size_t bytes) {
  if (!word_is_secret(word)) return;
  mark_public(word, bytes);
  require(*word <= 1 || *word == ~std::uint64_t{0}, "what is declassified is one bit");
}

}  // namespace bitloom::test

#define BITLOOM_DECLASSIFY ::bitloom::test::publish_answer
