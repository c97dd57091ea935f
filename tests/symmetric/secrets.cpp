// Where secrets come from, and that they are gone afterwards.
#include <algorithm>
#include <array>
#include <doctest/doctest.h>
#include <memory>
#include <new>

#include <bitloom/core/entropy.hpp>
#include <bitloom/core/secret.hpp>
#include <bitloom/symmetric.hpp>

#include "support/bytes.hpp"

namespace bitloom::test {
namespace {

/// Reads through volatile, since the compiler takes a dead object's bytes to be arbitrary.
std::size_t nonzero_bytes(const void* memory, std::size_t count) {
  const auto* bytes = static_cast<const volatile std::uint8_t*>(memory);
  std::size_t nonzero = 0;
  for (std::size_t i = 0; i < count; ++i) nonzero += bytes[i] != 0 ? 1 : 0;
  return nonzero;
}

/// The non-zero bytes in each buffer that an InspectingAllocator has taken back.
std::vector<std::size_t> left_in_buffers;

template <class T>
struct InspectingAllocator {
  using value_type = T;

  T* allocate(std::size_t count) { return std::allocator<T>().allocate(count); }
  void deallocate(T* items, std::size_t count) {
    left_in_buffers.push_back(nonzero_bytes(items, count * sizeof(T)));
    std::allocator<T>().deallocate(items, count);
  }
};

}  // namespace

TEST_CASE("the system's generator fills every part of a long request, never the same way twice") {
  const Bytes first = drawn_from(SystemRandom(), 1000);
  const Bytes second = drawn_from(SystemRandom(), 1000);
  // Each check fails by chance less than once in 2^100.
  for (std::ptrdiff_t start = 0; start < 1000; start += 20) {
    CAPTURE(start);
    CHECK_FALSE(std::equal(first.begin() + start, first.begin() + start + 20, second.begin() + start));
  }
}

TEST_CASE("secret bytes start as zeros and end as zeros") {
  using Key = detail::SecretBytes<32>;
  alignas(Key) std::array<std::uint8_t, sizeof(Key)> storage{};
  storage.fill(0xff);
  Key* key = new (storage.data()) Key;
  CHECK(nonzero_bytes(storage.data(), storage.size()) == 0);
  key->fill(0x5a);
  CHECK(nonzero_bytes(storage.data(), storage.size()) == 32);
  std::destroy_at(key);
  CHECK(nonzero_bytes(storage.data(), storage.size()) == 0);
}

TEST_CASE("a generator wipes its state") {
  alignas(SeededRandom) std::array<std::uint8_t, sizeof(SeededRandom)> storage{};
  auto* random = new (storage.data()) SeededRandom(1);
  drawn_from(*random, 1);
  // The 200 bytes of the sponge come first.
  CHECK(nonzero_bytes(storage.data(), 200) > 190);
  std::destroy_at(random);
  CHECK(nonzero_bytes(storage.data(), 200) == 0);
}

TEST_CASE("a secret vector wipes every buffer, also those it outgrows") {
  left_in_buffers.clear();
  {
    std::vector<Word, detail::WipingAllocator<Word, InspectingAllocator<Word>>> secret(10, ~Word{0});
    secret.resize(1000, ~Word{0});
    secret.resize(1);
  }
  CHECK((left_in_buffers == std::vector<std::size_t>{0, 0}));
}

}  // namespace bitloom::test
