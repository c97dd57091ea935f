// Host memory that is wiped before it is given up.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

#include <bitloom/core/vector.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Makes the compiler keep earlier stores to `memory`, even if it is freed or goes out of scope next.
inline void keep_stores(const void* memory) { asm volatile("" : : "r"(memory) : "memory"); }

inline void wipe(void* memory, std::size_t bytes) {
  std::memset(memory, 0, bytes);
  keep_stores(memory);
}

/// For a kernel's local variables, which a device keeps in registers.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION void wipe_on_host([[maybe_unused]] T& value) {
#ifndef BITLOOM_ON_DEVICE
  wipe(&value, sizeof value);
#endif
}

/// As Secret, for a value that is too large to zero before it is filled.
template <class Value>
struct SecretStorage : Value {
  SecretStorage() {}  // NOLINT(modernize-use-equals-default): that would zero it
  SecretStorage(const SecretStorage&) = default;
  SecretStorage& operator=(const SecretStorage&) = default;
  ~SecretStorage() { wipe(static_cast<Value*>(this), sizeof(Value)); }
};

/// A `Value` of plain bytes, zero at first and wiped at the end of its life.
template <class Value>
struct Secret : Value {
  Secret() : Value{} {}
  Secret(const Secret&) = default;
  Secret& operator=(const Secret&) = default;
  ~Secret() { wipe(static_cast<Value*>(this), sizeof(Value)); }
};

template <std::size_t Size>
using SecretBytes = Secret<std::array<std::uint8_t, Size>>;

/// Wipes memory before it goes back to the stateless allocator `Upstream`.
template <class T, class Upstream = std::allocator<std::byte>>
struct WipingAllocator {
  using value_type = T;
  using Source = typename std::allocator_traits<Upstream>::template rebind_alloc<T>;

  WipingAllocator() = default;
  template <class Other>
  WipingAllocator(const WipingAllocator<Other, Upstream>& /*other*/) {}

  T* allocate(std::size_t count) { return Source().allocate(count); }
  void deallocate(T* items, std::size_t count) {
    wipe(items, count * sizeof(T));
    Source().deallocate(items, count);
  }

  friend bool operator==(const WipingAllocator&, const WipingAllocator&) = default;
};

/// Wipes every buffer that it lets go of, those it outgrows included.
template <class T>
using SecretVector = std::vector<T, WipingAllocator<T>>;

}  // namespace bitloom::inline BITLOOM_ISA::detail
