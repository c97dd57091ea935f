// Words and vectors to and from bytes at any address. A device has no unaligned access, so it takes the widest that the
// address allows. No byte outside the range is touched.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include <bitloom/core/quad.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

template <class Vector>
BITLOOM_NEVER_INLINE KOKKOS_FUNCTION Vector load_part(const Byte* bytes, Index count) {
  if constexpr (std::is_same_v<Vector, Word>) {
    return read_word(bytes, count, 0);
  } else {
    Vector vector{};
    std::memcpy(&vector, bytes, count);
    return vector;
  }
}

template <class Vector>
BITLOOM_NEVER_INLINE KOKKOS_FUNCTION void store_part(Byte* bytes, Index count, Vector vector) {
  if constexpr (std::is_same_v<Vector, Word>) {
    write_word(bytes, count, 0, vector);
  } else {
    std::memcpy(bytes, &vector, count);
  }
}

#ifdef BITLOOM_ON_DEVICE

/// Sixteen bytes at any address hold three aligned words. The four bytes around those count as one more.
struct StraddlingQuad {
  KOKKOS_FUNCTION explicit StraddlingQuad(const Byte* bytes)
      : head(static_cast<int>((0 - reinterpret_cast<std::uintptr_t>(bytes)) % 4)) {}

  /// Where byte k of the fourth word lies.
  KOKKOS_FUNCTION int edge_byte(int k) const { return (head + 12 + k) % 16; }

  int head;
};

template <>
BITLOOM_NEVER_INLINE KOKKOS_FUNCTION Quad load_part<Quad>(const Byte* bytes, Index count) {
  if (count < 16) {
    const Word lower = read_word(bytes, count, 0);
    const Word upper = read_word(bytes, count, 1);
    return {Half(lower), Half(lower >> 32), Half(upper), Half(upper >> 32)};
  }
  const StraddlingQuad place(bytes);
  const auto* words = reinterpret_cast<const Half*>(bytes + place.head);
  Half edge = 0;
  for (int k = 0; k < 4; ++k) edge |= Half{bytes[place.edge_byte(k)]} << 8 * k;
  const Half digits = 0x7654 - 0x1111 * place.head;
  return {pick_bytes(edge, words[0], digits), pick_bytes(words[0], words[1], digits),
          pick_bytes(words[1], words[2], digits), pick_bytes(words[2], edge, digits)};
}

template <>
BITLOOM_NEVER_INLINE KOKKOS_FUNCTION void store_part<Quad>(Byte* bytes, Index count, Quad quad) {
  if (count < 16) {
    write_word(bytes, count, 0, quad[0] | Word{quad[1]} << 32);
    return write_word(bytes, count, 1, quad[2] | Word{quad[3]} << 32);
  }
  const StraddlingQuad place(bytes);
  const Half digits = 0x3210 + 0x1111 * place.head;
  for (int w = 0; w < 3; ++w) reinterpret_cast<Half*>(bytes + place.head)[w] = pick_bytes(quad[w], quad[w + 1], digits);
  const Half edge = pick_bytes(quad[3], quad[0], digits);
  for (int k = 0; k < 4; ++k) bytes[place.edge_byte(k)] = static_cast<Byte>(edge >> 8 * k);
}

#endif

/// Whether a whole `Vector` moves in one access.
template <class Vector>
KOKKOS_FORCEINLINE_FUNCTION bool is_direct([[maybe_unused]] const Byte* bytes) {
#ifdef BITLOOM_ON_DEVICE
  return reinterpret_cast<std::uintptr_t>(bytes) % sizeof(Vector) == 0;
#else
  return true;
#endif
}

template <class Vector>
KOKKOS_FORCEINLINE_FUNCTION Vector load_direct(const void* bytes) {
#ifdef BITLOOM_ON_DEVICE
  return *static_cast<const Vector*>(bytes);
#else
  return load<Vector>(static_cast<const Byte*>(bytes));
#endif
}

template <class Vector>
KOKKOS_FORCEINLINE_FUNCTION void store_direct(void* bytes, Vector vector) {
#ifdef BITLOOM_ON_DEVICE
  *static_cast<Vector*>(bytes) = vector;
#else
  std::memcpy(bytes, &vector, sizeof vector);
#endif
}

/// The bytes from `first` of `count`. What lies past their end reads as zero.
template <class Vector>
KOKKOS_FORCEINLINE_FUNCTION Vector load_within(const Byte* bytes, Index count, Index first = 0) {
  if (first >= count) return Vector{};
  const Byte* start = bytes + first;
  if (count - first >= Index{sizeof(Vector)} && is_direct<Vector>(start)) return load_direct<Vector>(start);
  return load_part<Vector>(start, smaller(count - first, sizeof(Vector)));
}

/// Sets the bytes from `first`, as far as they lie among the `count`.
template <class Vector>
KOKKOS_FORCEINLINE_FUNCTION void store_within(Byte* bytes, Index count, Index first, Vector vector) {
  if (first >= count) return;
  Byte* start = bytes + first;
  if (count - first >= Index{sizeof(Vector)} && is_direct<Vector>(start)) return store_direct(start, vector);
  store_part(start, smaller(count - first, sizeof(Vector)), vector);
}

/// Sets the first `count` bytes of `out` to those of `in` plus those of `stream`. The two may be the same.
template <class Vector, int vectors>
KOKKOS_FORCEINLINE_FUNCTION void add_stream(const Vector (&stream)[vectors], const Byte* in, Byte* out, Index count) {
  constexpr Index step = sizeof(Vector);
  if (count >= step * vectors && is_direct<Vector>(in) && is_direct<Vector>(out)) {
    // All the loads come first, so that a device has them in flight together.
    Vector sums[vectors];
    BITLOOM_UNROLL
    for (int v = 0; v < vectors; ++v) sums[v] = stream[v] ^ load_direct<Vector>(in + step * v);
    BITLOOM_UNROLL
    for (int v = 0; v < vectors; ++v) store_direct(out + step * v, sums[v]);
  } else {
    BITLOOM_UNROLL
    for (int v = 0; v < vectors; ++v)
      store_within(out, count, step * v, stream[v] ^ load_within<Vector>(in, count, step * v));
  }
}

/// Asks the host's cache for the bytes that a loop over `count` of them will reach shortly.
template <int count>
KOKKOS_FORCEINLINE_FUNCTION void prefetch_ahead([[maybe_unused]] const Byte* bytes) {
#ifndef BITLOOM_ON_DEVICE
  constexpr std::uintptr_t distance = 2048;
  BITLOOM_UNROLL
  for (int line = 0; line < count; line += 64) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie past the end, where no pointer may point
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(bytes) + distance + line));
  }
#endif
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
