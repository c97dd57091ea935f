// What the lane type's operators lack: rotations, byte order, and products of half words.
#pragma once

#include <type_traits>
#ifdef __SSE2__
#include <immintrin.h>
#endif

#include <bitloom/core/quad.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Orders for shuffle_bytes, within items of `size` bytes.
template <int size, int bytes>
struct RotatedBytes {
  KOKKOS_FUNCTION static constexpr int source(int i, int /*width*/) {
    return i / size * size + (i + size - bytes) % size;
  }
};

template <int size>
using ReversedBytes = Neighbours<size - 1>;

template <int bits, class Lane>
KOKKOS_FORCEINLINE_FUNCTION Lane rotate_left(Lane lane) {
  constexpr int size = sizeof(ItemOf<Lane>);
  // AVX2 has no rotation, and a byte shuffle saves it two instructions.
  if constexpr (vector_bytes == 32 && sizeof(Lane) == 32 && bits % 8 == 0 && bits != 0) {
    return shuffle_bytes<RotatedBytes<size, bits / 8>>(lane);
  } else {
    return lane << bits | lane >> (8 * size - bits) % (8 * size);
  }
}

/// Each word with its bytes in the other order.
template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION Lane reversed_bytes(Lane lane) {
  if constexpr (std::is_integral_v<Lane>) {
#ifdef BITLOOM_ON_DEVICE
    return Word{pick_bytes(Half(lane), 0, 0x0123)} << 32 | pick_bytes(Half(lane >> 32), 0, 0x0123);
#else
    return __builtin_bswap64(lane);
#endif
  } else {
    return shuffle_bytes<ReversedBytes<8>>(lane);
  }
}

/// What holds a number below 2^32 for each word of `Lane`: a device saves registers by keeping the half alone.
template <class Lane>
using NarrowLane = std::conditional_t<std::is_integral_v<Lane>, Half, Lane>;

/// The products of numbers below 2^32, as words.
template <class Narrow>
KOKKOS_FORCEINLINE_FUNCTION auto wide_product(Narrow a, Narrow b) {
  if constexpr (std::is_integral_v<Narrow>) {
    return Word{static_cast<Half>(a)} * static_cast<Half>(b);
#ifdef __AVX512F__
  } else if constexpr (sizeof(Narrow) == 64) {
    // The form without a mask has an undefined operand, of which GCC 12 warns.
    return Narrow(_mm512_maskz_mul_epu32(0xff, __m512i(a), __m512i(b)));
#endif
#ifdef __AVX2__
  } else if constexpr (sizeof(Narrow) == 32) {
    return Narrow(_mm256_mul_epu32(__m256i(a), __m256i(b)));
#endif
  } else {
#ifdef __SSE2__
    return Narrow(_mm_mul_epu32(__m128i(a), __m128i(b)));
#else
    return (a & 0xffffffff) * (b & 0xffffffff);
#endif
  }
}

/// Makes the host's compiler finish these sums before it starts on further terms. Left alone, GCC works out all the
/// terms first, and spills them.
template <class Lane, int count>
KOKKOS_FORCEINLINE_FUNCTION void keep_apart([[maybe_unused]] Lane (&sums)[count]) {
#if defined(__AVX2__) && !defined(BITLOOM_ON_DEVICE) && !defined(BITLOOM_NO_VALUE_BARRIERS)
  if constexpr (!std::is_integral_v<Lane>) {
    BITLOOM_UNROLL
    for (int i = 0; i < count; ++i) asm("" : "+v"(sums[i]));
  }
#endif
}

/// `count` bits from `first` of a number of `size` words, where count is below 64. Those past its end are zero.
template <int size, class Lane>
KOKKOS_FORCEINLINE_FUNCTION Lane bits_of(const Lane* words, int first, int count) {
  if (first >= 64 * size) return Lane{};
  Lane bits = words[first / 64] >> first % 64;
  if (first % 64 + count > 64 && first / 64 + 1 < size) bits |= words[first / 64 + 1] << (64 - first % 64);
  return bits & low_bits(count);
}

/// Puts `count` bits into their empty place from `first` in a number of `size` words, as far as they fit.
template <int size, class Lane>
KOKKOS_FORCEINLINE_FUNCTION void insert_bits(Lane* words, int first, int count, Lane bits) {
  words[first / 64] |= bits << first % 64;
  if (first % 64 + count > 64 && first / 64 + 1 < size) words[first / 64 + 1] |= bits >> (64 - first % 64);
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
