// How AES blocks lie in bit planes, and the moves of whole bytes within them.
//
// A lane is an unsigned integer of 32 or 64 bits, or a GCC vector of them. Each integer holds n = 2 or 4 blocks: the
// byte in row r and column c of block k is at bit (4 r + c) n + k, and plane b has bit b of every byte.
// nvcc refuses vectors in its device pass, so code that names a vector lane belongs under #ifndef __CUDA_ARCH__.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <bitloom/core/word.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::aes {

inline constexpr int block_bytes = 16;

template <class Lane>
using State = Kokkos::Array<Lane, 8>;

template <class Lane>
struct LaneElement {
  using Type = std::remove_cvref_t<decltype(std::declval<Lane&>()[0])>;
};

template <class Lane>
  requires std::is_unsigned_v<Lane>
struct LaneElement<Lane> {
  using Type = Lane;
};

template <class Lane>
using Element = typename LaneElement<Lane>::Type;

template <class Lane>
inline constexpr int blocks_per_state = sizeof(State<Lane>) / block_bytes;

/// The n of the layout: the distance from one column to the next.
template <class Lane>
inline constexpr int column_bits = blocks_per_state<Element<Lane>>;

/// The bits of the first `count` columns in the top row.
template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION constexpr Element<Lane> top_row_mask(int count) {
  static_assert(sizeof(Element<Lane>) == 4 || sizeof(Element<Lane>) == 8, "a lane is made of 32-bit or 64-bit words");
  return (Element<Lane>{1} << count * column_bits<Lane>)-1;
}

/// The bits of the first `count` columns in all rows.
template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION constexpr Element<Lane> columns_mask(int count) {
  return ~Element<Lane>{0} / top_row_mask<Lane>(4) * top_row_mask<Lane>(count);
}

template <int Bytes, class Lane>
KOKKOS_FORCEINLINE_FUNCTION Lane rotated(const Lane& plane) {
  constexpr int width = block_bytes * column_bits<Lane>;
  constexpr int distance = Bytes % block_bytes * column_bits<Lane>;
  return plane >> distance | plane << (width - distance) % width;
}

/// Each byte takes the value of the one `Down` rows below and `Right` columns to its right, both cyclically.
template <int Down, int Right, class Lane>
KOKKOS_FORCEINLINE_FUNCTION Lane neighbours(const Lane& plane) {
  constexpr Element<Lane> unwrapped = columns_mask<Lane>(4 - Right);
  return (rotated<4 * Down + Right>(plane) & unwrapped) | (rotated<4 * (Down + 3) + Right>(plane) & ~unwrapped);
}

/// ShiftRows (FIPS 197, section 5.1.2), `Times` times over.
template <int Times, class Lane>
KOKKOS_INLINE_FUNCTION void shift_rows(State<Lane>& state) {
  constexpr Element<Lane> row = top_row_mask<Lane>(4);
  constexpr int row_bits = 4 * column_bits<Lane>;
  for (int b = 0; b < 8; ++b) {
    const Lane plane = state[b];
    state[b] = (plane & row) | (neighbours<0, Times % 4>(plane) & (row << row_bits)) |
               (neighbours<0, 2 * Times % 4>(plane) & (row << 2 * row_bits)) |
               (neighbours<0, 3 * Times % 4>(plane) & (row << 3 * row_bits));
  }
}

/// Bit b of each byte of lane w changes places with bit w of that byte of lane b.
template <class Lane>
KOKKOS_INLINE_FUNCTION void transpose_bytes(State<Lane>& state) {
  for (int step = 1; step < 8; step *= 2) {
    const Element<Lane> lower = ~Element<Lane>{0} / ((Element<Lane>{1} << step) + 1);
    for (int w = 0; w < 8; ++w) {
      if ((w & step) != 0) continue;
      const Lane difference = (state[w] >> step ^ state[w + step]) & lower;
      state[w + step] ^= difference;
      state[w] ^= difference << step;
    }
  }
}

/// Where byte `index` of a block lies before transpose_bytes.
template <class Lane>
struct BytePlace {
  KOKKOS_FUNCTION BytePlace(int block, int index) : element(block / column_bits<Lane>) {
    const int position = (index % 4 * 4 + index / 4) * column_bits<Lane> + block % column_bits<Lane>;
    lane = position % 8;
    shift = position - lane;
  }

  int element;
  int lane;
  int shift;
};

/// Block k is the `length` bytes at bytes + k * stride, and then zeros. A stride of zero repeats one block.
template <class Lane>
KOKKOS_FUNCTION void load(State<Lane>& state, const std::uint8_t* bytes, std::size_t stride = block_bytes,
                          int length = block_bytes) {
  state = {};
  for (int block = 0; block < blocks_per_state<Lane>; ++block) {
    for (int index = 0; index < length; ++index) {
      const BytePlace<Lane> place(block, index);
      const Element<Lane> byte = bytes[block * stride + index];
      if constexpr (std::is_unsigned_v<Lane>) {
        state[place.lane] |= byte << place.shift;
      } else {
        state[place.lane][place.element] |= byte << place.shift;
      }
    }
  }
  transpose_bytes(state);
}

/// Writes block k to bytes + k * stride. It works in place, so as to leave no copy to wipe: `state` is spent.
template <class Lane>
KOKKOS_FUNCTION void store(State<Lane>& state, std::uint8_t* bytes, std::size_t stride = block_bytes) {
  transpose_bytes(state);
  for (int block = 0; block < blocks_per_state<Lane>; ++block) {
    for (int index = 0; index < block_bytes; ++index) {
      const BytePlace<Lane> place(block, index);
      if constexpr (std::is_unsigned_v<Lane>) {
        bytes[block * stride + index] = static_cast<std::uint8_t>(state[place.lane] >> place.shift);
      } else {
        bytes[block * stride + index] = static_cast<std::uint8_t>(state[place.lane][place.element] >> place.shift);
      }
    }
  }
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::aes
