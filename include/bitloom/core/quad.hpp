// Sixteen bytes as four 32-bit words: a vector on the host, and four registers in a device thread.
#pragma once

#include <cstdint>
#include <cstring>

#include <bitloom/core/bytes.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

using Half = std::uint32_t;

#ifdef BITLOOM_ON_DEVICE

struct alignas(16) Quad {
  Half words[4];

  KOKKOS_FORCEINLINE_FUNCTION Half operator[](int i) const { return words[i]; }
};

#define BITLOOM_QUAD_OPERATOR(op, Right, of_word)                                                        \
  KOKKOS_FORCEINLINE_FUNCTION Quad operator op(Quad a, Right b) {                                        \
    return {a[0] op of_word(b, 0), a[1] op of_word(b, 1), a[2] op of_word(b, 2), a[3] op of_word(b, 3)}; \
  }
BITLOOM_QUAD_OPERATOR(^, Quad, item_of)
BITLOOM_QUAD_OPERATOR(&, Quad, item_of)
BITLOOM_QUAD_OPERATOR(&, Half, item_of)
BITLOOM_QUAD_OPERATOR(<<, int, item_of)
BITLOOM_QUAD_OPERATOR(>>, int, item_of)
#undef BITLOOM_QUAD_OPERATOR

KOKKOS_FORCEINLINE_FUNCTION Quad operator~(Quad a) { return {~a[0], ~a[1], ~a[2], ~a[3]}; }

/// Four of the eight bytes of `a` and `b`, named by the digits of `digits`.
KOKKOS_FORCEINLINE_FUNCTION Half pick_bytes(Half a, Half b, Half digits) { return __byte_perm(a, b, digits); }

/// Byte r of word c changes places with byte c of word r.
KOKKOS_FORCEINLINE_FUNCTION Quad transposed_bytes(Quad a) {
  const Quad pairs{pick_bytes(a[0], a[1], 0x5140), pick_bytes(a[2], a[3], 0x5140), pick_bytes(a[0], a[1], 0x7362),
                   pick_bytes(a[2], a[3], 0x7362)};
  return {pick_bytes(pairs[0], pairs[1], 0x5410), pick_bytes(pairs[0], pairs[1], 0x7632),
          pick_bytes(pairs[2], pairs[3], 0x5410), pick_bytes(pairs[2], pairs[3], 0x7632)};
}

/// Byte c of word r becomes its byte c + step r, cyclically.
template <int step>
KOKKOS_FORCEINLINE_FUNCTION Quad sheared_bytes(Quad a) {
  const auto rotated = [&](int r) { return pick_bytes(a[r], 0, 0x32103210U >> 4 * (step * r % 4) & 0xffff); };
  return {a[0], rotated(1), rotated(2), rotated(3)};
}

#else

using Quad = VectorOf<Half, 4>::type;

#endif

/// Moves the bytes of a vector as shuffle does its items.
template <class Order, class Lane>
KOKKOS_FORCEINLINE_FUNCTION Lane shuffle_bytes(Lane lane) {
  const auto bytes = load<typename VectorOf<Byte, sizeof(Lane)>::type>(&lane);
  const auto moved = shuffle<Order>(bytes, bytes);
  return load<Lane>(&moved);
}

#ifndef BITLOOM_ON_DEVICE

struct TransposedBytes {
  static constexpr int source(int i, int /*width*/) { return i % 4 * 4 + i / 4; }
};

template <int step>
struct ShearedBytes {
  static constexpr int source(int i, int /*width*/) { return i / 4 * 4 + (i + i / 4 * step) % 4; }
};

KOKKOS_FORCEINLINE_FUNCTION Quad transposed_bytes(Quad a) { return shuffle_bytes<TransposedBytes>(a); }

template <int step>
KOKKOS_FORCEINLINE_FUNCTION Quad sheared_bytes(Quad a) {
  return shuffle_bytes<ShearedBytes<step>>(a);
}

#endif

/// Word r becomes word r + step, cyclically.
template <int step>
KOKKOS_FORCEINLINE_FUNCTION Quad later_words(Quad a) {
  return Quad{a[step % 4], a[(1 + step) % 4], a[(2 + step) % 4], a[(3 + step) % 4]};
}

/// The quads of a vector of 32-bit words.
template <class Vector>
inline constexpr int quads_in = sizeof(Vector) / 16;

struct AfterOneQuad {
  KOKKOS_FUNCTION static constexpr int source(int i, int width) { return i < 4 ? i : width + i - 4; }
};

/// `first`, and then all the quads of `vector` but its last.
template <class Vector>
KOKKOS_FORCEINLINE_FUNCTION Vector preceded(Quad first, [[maybe_unused]] Vector vector) {
  if constexpr (quads_in<Vector> == 1) {
    return first;
  } else {
    return shuffle<AfterOneQuad>(Vector{first[0], first[1], first[2], first[3]}, vector);
  }
}

/// Quad q of vectors[v] changes places with quad v of vectors[q].
template <class Vector, int gap = 1>
KOKKOS_FORCEINLINE_FUNCTION void transpose_quads([[maybe_unused]] Vector* vectors) {
  if constexpr (gap < quads_in<Vector>) {
    BITLOOM_UNROLL
    for (int v = 0; v < quads_in<Vector>; ++v) {
      if ((v & gap) == 0) exchange_items<4 * gap>(vectors[v], vectors[v + gap]);
    }
    transpose_quads<Vector, 2 * gap>(vectors);
  }
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
