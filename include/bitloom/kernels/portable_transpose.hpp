// The portable transpose, and the butterfly that every transpose is made of.
#pragma once

#include <bitloom/core/launch.hpp>
#include <bitloom/core/vector.hpp>
#include <bitloom/kernels/operations.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// The bits of a word whose position has the bit `distance` clear: 0x5555... for 1, 0x3333... for 2.
KOKKOS_INLINE_FUNCTION constexpr Word lower_halves(int distance) { return all_ones / (bit_of(distance) + 1); }

/// One step of a transpose, for two rows `distance` apart: swaps the upper halves of `first` with the lower halves
/// of `second`.
template <int distance, class Integer>
KOKKOS_FORCEINLINE_FUNCTION void exchange_halves(Integer& first, Integer& second) {
  const Integer difference = ((first >> distance) ^ second) & static_cast<ItemOf<Integer>>(lower_halves(distance));
  first ^= difference << distance;
  second ^= difference;
}

/// Transposes a square of `size` integers of `size` bits.
template <int size, int distance = size / 2, class Integer>
KOKKOS_FORCEINLINE_FUNCTION void transpose_square(Integer* rows) {
  for (int first = 0; first < size; first += 2 * distance) {
    for (int i = first; i < first + distance; ++i) exchange_halves<distance>(rows[i], rows[i + distance]);
  }
  if constexpr (distance > 1) transpose_square<size, distance / 2>(rows);
}

template <class Space>
struct TransposeWordBlock {
  ConstMatrixView<Space> a;
  MatrixView<Space> out;

  KOKKOS_FUNCTION void operator()(Index index) const {
    const Index row_block = index / a.row_words();
    const Index col_block = index % a.row_words();
    const Index rows = smaller(word_bits, a.rows() - row_block * word_bits);
    const Index cols = smaller(word_bits, a.cols() - col_block * word_bits);
    Kokkos::Array<Word, word_bits> block;
    for (Index i = 0; i < word_bits; ++i) block[i] = i < rows ? a.row(row_block * word_bits + i)[col_block] : 0;
    transpose_square<word_bits>(block.data());
    for (Index j = 0; j < cols; ++j)
      store_masked(out.row(col_block * word_bits + j)[row_block], block[j], low_bits(rows));
  }
};

template <class Space>
struct Kernel<Portable, Transpose, Space> {
  static constexpr std::string_view name = "portable Kokkos";

  static bool try_run(Context<Space>& context, Input<Space> a, Output<Space> out) {
    for_each_index(context, "bitloom::transpose::portable", a.row_words() * out.row_words(), 8 * word_bits,
                   TransposeWordBlock<Space>{a, out});
    return true;
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
