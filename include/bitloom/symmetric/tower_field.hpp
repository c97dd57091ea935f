// Bitsliced GF(4), GF(16) and GF(256), each built on the one before, where inversion takes few gates.
//
// The field of 2n bits is F[y] / (y^2 + y + c), where F is the field of n bits and c its element with only the top bit
// set. An element is high * y + low.
#pragma once

#include <cstdint>

#include <bitloom/core/word.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::tower {

/// The product of two constants, for working out circuits at compile time.
constexpr unsigned product(unsigned a, unsigned b, int bits) {
  if (bits == 1) return a & b;
  const int half = bits / 2;
  const unsigned mask = (1U << half) - 1;
  const unsigned lows = product(a & mask, b & mask, half);
  const unsigned sums = product((a ^ a >> half) & mask, (b ^ b >> half) & mask, half);
  return (sums ^ lows) << half | (lows ^ product(product(a >> half, b >> half, half), 1U << (half - 1), half));
}

/// A linear map on at most eight bits. Byte i marks the input bits whose sum is output bit i.
using LinearMap = std::uint64_t;

template <class Function>
constexpr LinearMap map_of(int bits, const Function& function) {
  LinearMap map = 0;
  for (int j = 0; j < bits; ++j) {
    const unsigned image = function(1U << j);
    for (int i = 0; i < bits; ++i) map |= LinearMap{image >> i & 1} << (8 * i + j);
  }
  return map;
}

/// x -> c x^power, which is linear for the powers 1 and 2.
constexpr LinearMap scaled_power_map(int bits, int power) {
  return map_of(bits,
                [=](unsigned x) { return product(power == 2 ? product(x, x, bits) : x, 1U << (bits - 1), bits); });
}

template <int Bits, int Power>
inline constexpr LinearMap scaled_power = scaled_power_map(Bits, Power);

/// As many elements of the field of `Bits` bits as a lane has bits.
template <class Lane, int Bits>
struct Sliced {
  Sliced<Lane, Bits / 2> low;
  Sliced<Lane, Bits / 2> high;
};

template <class Lane>
struct Sliced<Lane, 1> {
  Lane bit;
};

template <class Lane, int Bits>
KOKKOS_FORCEINLINE_FUNCTION Sliced<Lane, Bits> operator+(const Sliced<Lane, Bits>& a, const Sliced<Lane, Bits>& b) {
  if constexpr (Bits == 1) {
    return {a.bit ^ b.bit};
  } else {
    return {a.low + b.low, a.high + b.high};
  }
}

/// The sum of the bits that `Mask` marks.
template <LinearMap Mask, class Lane, int Bits>
KOKKOS_FORCEINLINE_FUNCTION Sliced<Lane, 1> sum_of_bits(const Sliced<Lane, Bits>& a) {
  if constexpr (Bits > 1) {
    return sum_of_bits<Mask>(a.low) + sum_of_bits<(Mask >> Bits / 2)>(a.high);
  } else if constexpr (Mask % 2 == 1) {
    return a;
  } else {
    return {Lane{}};
  }
}

template <LinearMap Map, int OutputBits, class Lane, int Bits>
KOKKOS_FORCEINLINE_FUNCTION Sliced<Lane, OutputBits> mapped(const Sliced<Lane, Bits>& a) {
  if constexpr (OutputBits == 1) {
    return sum_of_bits<Map % 256>(a);
  } else {
    constexpr int half = OutputBits / 2;
    return {mapped<Map, half>(a), mapped<(Map >> 8 * half), half>(a)};
  }
}

/// Karatsuba's three products.
template <class Lane, int Bits>
KOKKOS_FORCEINLINE_FUNCTION Sliced<Lane, Bits> operator*(const Sliced<Lane, Bits>& a, const Sliced<Lane, Bits>& b) {
  if constexpr (Bits == 1) {
    return {a.bit & b.bit};
  } else {
    constexpr int half = Bits / 2;
    const Sliced<Lane, half> lows = a.low * b.low;
    return {lows + mapped<scaled_power<half, 1>, half>(a.high * b.high), lows + (a.low + a.high) * (b.low + b.high)};
  }
}

/// The conjugate over the norm, which lies in the field below. Zero stays zero.
template <class Lane, int Bits>
KOKKOS_FORCEINLINE_FUNCTION Sliced<Lane, Bits> inverted(const Sliced<Lane, Bits>& a) {
  constexpr int half = Bits / 2;
  const Sliced<Lane, half> sum = a.low + a.high;
  if constexpr (Bits == 2) {
    return {sum, a.high};  // the only norm other than zero is one
  } else {
    const Sliced<Lane, half> scale = inverted(a.low * sum + mapped<scaled_power<half, 2>, half>(a.high));
    return {sum * scale, a.high * scale};
  }
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::tower
