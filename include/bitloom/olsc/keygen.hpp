// Key generation, with one elimination and no matrix G, H or P.
//
// S is the first k independent columns of a random matrix with 64 to spare, which makes it uniform among the invertible
// ones. The elimination that finds those columns leaves their inverse in them. Each band of the random matrix is then
// drawn again and encoded, straight into its permuted columns.
#pragma once

#include <utility>

#include <bitloom/kem/sampling.hpp>
#include <bitloom/matrix/echelon.hpp>
#include <bitloom/olsc/sliced.hpp>
#include <bitloom/symmetric/hash_items.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::olsc {

inline constexpr BatchSeed::Label key_label = "bitloom olsc secret keys";
inline constexpr Index spare_columns = 64;

/// Row i is the start of the stream of item i.
struct DrawRows {
  const BatchSeed* seed;
  Index first_row;
  Stack rows;

  template <class Lane>
  KOKKOS_FUNCTION void run(Index top, Index count) const {
    constexpr Index block_words = ShakeLanes<Lane>::block_words;
    ShakeLanes<Lane> streams = seed->streams<Lane>(first_row + top);
    Word block[block_words][width_of<Lane>];
    const Index words = rows.row_words();
    for (Index first = 0; first < words; first += block_words) {
      streams.squeeze(block);
      for (Index i = 0; i < count; ++i) {
        Word* const target = rows.row(0, top + i) + first;
        for (Index w = 0; w < smaller(block_words, words - first); ++w) target[w] = block[w][i];
      }
    }
    for (Index i = 0; i < count; ++i) rows.row(0, top + i)[words - 1] &= low_bits(rows.cols - (words - 1) * word_bits);
    wipe_on_host(block);
  }
};

template <class Space>
void draw_rows(Context<Space>& context, const BatchSeed* seed, Index first_row, Output<Space> rows) {
  using Lane = HashLane<Space>;
  for_each_index(context, "bitloom::olsc::draw", ceil_div(rows.rows(), width_of<Lane>), 100 * rows.row_words(),
                 GroupOfItems<DrawRows, Lane>{{seed, first_row, Stack::of(rows)}, rows.rows()});
}

/// The first `count` places of a uniform order of first, ..., end - 1, by Fisher and Yates's method.
template <class T>
SecretVector<T> draw_order(NumberStream& stream, Index first, Index end, Index count) {
  SecretVector<T> order = counting(static_cast<T>(first), end - first);
  for (Index i = 0; i < count; ++i) std::swap(order[i], order[i + stream.up_to(end - first - 1 - i)]);
  order.resize(count);
  return order;
}

/// From the stream of item k.
inline Layout draw_layout(const bitloom::olsc::Parameters& parameters, const BatchSeed& seed) {
  const Index n = parameters.ciphertext_bits();
  NumberStream stream(seed, parameters.message_bits());
  SecretVector<Element> slopes = draw_order<Element>(stream, 1, parameters.order(), 2 * parameters.errors() - 2);
  return {parameters, std::move(slopes), draw_order<Index>(stream, 0, n, n)};
}

/// Leaves the inverse of S in the first k columns of `wide`, and returns the columns that S is made of.
template <class Space>
SecretVector<Index> invert_first_basis(Context<Space>& context, MatrixView<Space> wide) {
  const Index k = wide.rows();
  const Elimination<Space> elimination(context, wide, wide.cols());
  if (elimination.rank() < k) throw Error("OLSC drew a matrix of too low a rank, whose chance is 2^-64: try again");
  const SecretVector<Index> basis(elimination.pivots().begin(), elimination.pivots().end());
  const Scratch<Index, Space> pivots(context, std::span(basis));
  for_each_index(context, "bitloom::olsc::diagonal", k, 1, PlacePivot<Space>{pivots.data(), wide});
  SecretVector<Index> order = inverse_permutation(elimination.row_order());
  extend(order, k);
  for (Index& column : order) column = basis[column];
  select_columns(context, wide, order, wide.col_range(0, k));
  return basis;
}

template <class Space>
void generate_matrices(Context<Space>& context, const Layout& layout, const BatchSeed& seed, MatrixView<Space> wide,
                       MatrixView<Space> generator) {
  const Index k = wide.rows();
  const Scratch<BatchSeed, Space> resident_seed(context, std::span(&seed, 1));
  draw_rows(context, resident_seed.data(), 0, wide);
  const SecretVector<Index> basis = invert_first_basis(context, wide);

  SecretVector<Index> sources(generator.cols(), -1);
  for (Index i = 0; i < k; ++i) sources[layout.columns[i]] = basis[i];
  const Scratch<Index, Space> resident_sources(context, std::span<const Index>(sources));
  const ResidentLines<Space> lines(context, layout);
  const Index band = band_length(k, k * generator.cols(), 6);
  for (Index first = 0; first < k; first += band) {
    const ScratchMatrix<Space> rows(context, std::min(band, k - first), wide.cols());
    draw_rows(context, resident_seed.data(), first, rows);
    encode_sliced(context, lines, resident_sources.data(), rows, generator.row_range(first, rows.rows()));
  }
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::olsc
