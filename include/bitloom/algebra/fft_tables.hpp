// The public constants of the additive FFT, worked out at compile time.
//
// The field is a square of rows and 64 places: the top m - 6 bits of a position pick its row, which is one word in each
// plane. Level j of Gao and Mateer's recursion splits on the j-th bit from the top.
#pragma once

#include <bitloom/algebra/field.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

template <int m>
struct FftTables {
  static constexpr int rows = field_words<m>;
  static constexpr int levels = m - 6;

  /// Where the factors start for butterflies between rows `gap` apart. Those of a small gap repeat to fill a vector.
  KOKKOS_FUNCTION static constexpr int first_factor(int gap) {
    return gap < widest_words ? gap / 2 * widest_words : gap + 2 * widest_words;
  }

  ElementArray<m, rows + 2 * widest_words> factors;
  /// The factors of one more level, inside a row.
  Word row_factors[m];
  /// What scales the coefficients at each level, that one included.
  Sequence<m> scales[levels + 1];
  /// The polynomial of degree `rows` that is constant down each place: its lower coefficients, and those constants.
  Polynomial<m> vanishing;
  Word vanishing_values[m];
  /// For each pair of rows, the bit of a word of coefficients that they start from.
  Word coefficient_bits[rows / 2];
};

template <int m>
class FftTableMaker {
 public:
  constexpr FftTableMaker() {
    for (int bit = 0; bit < m; ++bit) basis_[bit] = bit_of(m - 1 - bit);
    make_vanishing();
    for (int level = 0; level <= Tables::levels; ++level) make_level(level);
    for (int pair = 0; pair < Tables::rows / 2; ++pair) {
      for (int bit = 0; bit < Tables::levels - 1; ++bit) {
        tables.coefficient_bits[pair] |= Word{(pair >> bit & 1) != 0 ? 1U : 0U} << (Tables::levels - 2 - bit);
      }
    }
  }

  FftTables<m> tables{};

 private:
  using Tables = FftTables<m>;
  using Field = PublicField<m>;

  /// One plane, in one row, of the linear map that takes bit i of a position to images[i].
  static constexpr Word linear_plane(const Word* images, int plane, int row) {
    Word bits = 0;
    for (int bit = 0; bit < 6; ++bit) bits ^= (images[bit] >> plane & 1) * ~lower_halves(1 << bit);
    for (int bit = 6; row != 0; ++bit, row /= 2) bits ^= (images[bit] >> plane & row & 1) * all_ones;
    return bits;
  }

  template <class Array>
  static constexpr void put(Array& array, int index, Word element) {
    for (int b = 0; b < m; ++b) array.at(b, index / 64) |= (element >> b & 1) << index % 64;
  }

  constexpr void make_vanishing() {
    Word coefficients[m] = {1};
    Word images[m] = {};
    for (int bit = 0; bit < m; ++bit) images[bit] = basis_[bit];
    for (int level = 0; level < Tables::levels; ++level) {
      // s becomes s (s + s(b)), which also vanishes at the next row's basis element b.
      const Word value = images[m - 1 - level];
      for (Word& image : images) image = Field::multiply(image, image ^ value);
      for (int i = level + 1; i >= 0; --i) {
        const Word lower = i > 0 ? coefficients[i - 1] : 0;
        coefficients[i] = Field::multiply(coefficients[i], value) ^ Field::multiply(lower, lower);
      }
    }
    for (int i = 0; i < Tables::levels; ++i) put(tables.vanishing, 1 << i, coefficients[i]);
    for (int b = 0; b < m; ++b) tables.vanishing_values[b] = linear_plane(images, b, 0);
  }

  constexpr void make_level(int level) {
    const int top = m - 1 - level;
    const Word scale = basis_[top];
    Word power = 1;
    for (int index = 0; index < 2 * Tables::rows; ++index) {
      if (index > 0 && index % (1 << level) == 0) power = Field::multiply(power, scale);
      put(tables.scales[level], index, power);
    }
    const Word shrink = Field::inverse(scale);
    for (int bit = 0; bit <= top; ++bit) basis_[bit] = Field::multiply(basis_[bit], shrink);
    const int gap = Tables::rows / 2 >> level;
    for (int b = 0; b < m; ++b) {
      if (gap == 0) tables.row_factors[b] = linear_plane(basis_, b, 0);
      for (int row = 0; gap > 0 && (row < gap || row < widest_words); ++row) {
        tables.factors.at(b, Tables::first_factor(gap) + row) = linear_plane(basis_, b, row % gap);
      }
    }
    for (int bit = 0; bit < top; ++bit) basis_[bit] = Field::multiply(basis_[bit], basis_[bit] ^ 1);
  }

  /// The field element for each bit of a position, at the current level.
  Word basis_[m] = {};
};

template <int m>
alignas(64) inline constexpr FftTables<m> fft_tables = FftTableMaker<m>().tables;

}  // namespace bitloom::inline BITLOOM_ISA::detail
