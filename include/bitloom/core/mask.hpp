// Secret conditions. Each is a mask of all ones or all zeros, in a word or in each word of a vector, and never a bool.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include <bitloom/core/vector.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Stops a compiler from seeing that a mask has only two values, and branching on it.
template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION Lane conceal(Lane mask) {
#if !defined(BITLOOM_ON_DEVICE) && !defined(BITLOOM_NO_VALUE_BARRIERS)
  if constexpr (std::is_integral_v<Lane>) asm("" : "+r"(mask));
#endif
  return mask;
}

template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION Lane mask_of_low_bit(Lane value) {
  return conceal(Lane{} - conceal(value & 1));
}

template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION Lane mask_if_negative(Lane value) {
  return conceal(Lane{} - conceal(value >> 63));
}

template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION Lane mask_if_zero(Lane value) {
  return mask_if_negative(~value & (value - 1));
}

/// A comparison is a mask already in a vector, and a predicate in a device thread. Host code never has a narrower Wide.
template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION Lane mask_if_equal(Lane a, Lane b) {
  if constexpr (std::is_integral_v<Lane>) {
    return a == b ? static_cast<Lane>(~Lane{}) : Lane{};
  } else if constexpr (sizeof(ItemOf<Lane>) == sizeof(Word) && vector_bytes < 32) {
    // SSE2 cannot compare words, and the compiler would do it one at a time.
    return mask_if_zero(a ^ b);
  } else {
    return reinterpret_cast<Lane>(a == b);
  }
}

template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION Lane mask_of_parity(Lane value) {
  BITLOOM_UNROLL
  for (int distance = 32; distance > 0; distance /= 2) value ^= value >> distance;
  return mask_of_low_bit(value);
}

template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION Lane choose(Lane mask, Lane if_set, Lane if_clear) {
  return if_clear ^ (mask & (if_set ^ if_clear));
}

template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION Lane lowest_bit(Lane value) {
  return value & (Lane{} - value);
}

/// Marks a value that came from secrets as one that the scheme makes public. The constant-time check defines the macro.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION T declassify(T value) {
#if defined(BITLOOM_DECLASSIFY) && !defined(BITLOOM_ON_DEVICE)
  BITLOOM_DECLASSIFY(&value, sizeof value);
#endif
  return value;
}

/// Reveals only the answer and the lengths.
inline bool secretly_equal(std::span<const std::uint8_t> a, std::span<const std::uint8_t> b) {
  if (a.size() != b.size()) return false;
  Word difference = 0;
  for (std::size_t i = 0; i < a.size(); ++i) difference |= a[i] ^ b[i];
  return declassify(mask_if_zero(difference)) != 0;
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
