// Gao and Mateer's additive FFT, which evaluates a polynomial on the whole field, and its transpose, which takes power
// sums. Neither branches on, or indexes by, its data.
#pragma once

#include <bitloom/algebra/fft_tables.hpp>
#include <bitloom/algebra/field.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

template <int m>
class Fft {
 public:
  KOKKOS_FUNCTION explicit Fft(const FftTables<m>& tables) : tables_(tables) {}

  /// Evaluates lower + leading x^degree. `lower` has no term of that degree or more.
  template <class Values>
  KOKKOS_FUNCTION void evaluate(Polynomial<m> lower, Word leading, int degree, Values& values) const {
    Elements<m> offset{};
    if (degree < rows) {
      for (int b = 0; b < m; ++b) lower.at(b, degree / 64) |= (leading >> b & 1) << degree % 64;
    } else {
      // One term too many: trade it for a multiple of a polynomial whose values are the same in every row.
      Polynomial<m> multiple = tables_.vanishing;
      multiple.multiply(Repeated<m>{leading});
      for (int i = 0; i < m * Polynomial<m>::pitch; ++i) lower.cells[i] ^= multiple.cells[i];
      for (int b = 0; b < m; ++b) offset.plane[b] = tables_.vanishing_values[b];
      offset = offset * Elements<m>::all(leading);
    }
    for (int level = 0; level < levels; ++level) {
      if (level > 0) lower.multiply(tables_.scales[level]);
      for (int quarter = rows / 4; quarter >= 1 << level; quarter /= 2) expand<false>(lower, quarter);
    }

    for (int row = 0; row < rows; row += 2 * width) {
      const Lane bits = load<Lane>(&tables_.coefficient_bits[row / 2]);
      const Lane in_first_row = mask_if_zero(bits);
      Block even;
      Block odd;
      for (int b = 0; b < m; ++b) {
        even.plane[b] = mask_of_low_bit(broadcast<Lane>(lower.at(b, 0)) >> bits) ^ (in_first_row & offset.plane[b]);
        odd.plane[b] = mask_of_low_bit(broadcast<Lane>(upper_half(lower, b)) >> bits);
      }
      combine_near_rows(even, odd);
      values.set(row, even);
      values.set(row + width, odd);
    }
    for (int gap = 2 * width; gap < rows; gap *= 2) combine_far_rows<false>(values, gap);
  }

  /// Term i is the sum of value(x) x^i over the field. `values` is used up.
  template <class Values>
  KOKKOS_FUNCTION Sequence<m> power_sums(Values& values) const {
    for (int gap = rows / 2; gap >= 2 * width; gap /= 2) combine_far_rows<true>(values, gap);
    Block row_factors;
    for (int b = 0; b < m; ++b) row_factors.plane[b] = broadcast<Lane>(tables_.row_factors[b]);
    Block quarters[4] = {};
    for (int row = 0; row < rows; row += 2 * width) {
      const Lane bits = load<Lane>(&tables_.coefficient_bits[row / 2]);
      Block even = values.template get<Lane>(row);
      Block odd = values.template get<Lane>(row + width);
      separate_near_rows(even, odd);
      add_parities(quarters[0], even, bits);
      add_parities(quarters[1], odd, bits);
      add_parities(quarters[2], even * row_factors, bits);
      add_parities(quarters[3], odd * row_factors, bits);
    }

    Sequence<m> sums{};
    for (int part = 0; part < 4; ++part) {
      const int first = part * rows / 2;
      for (int b = 0; b < m; ++b) sums.at(b, first / 64) |= sum_of_words(quarters[part].plane[b]) << first % 64;
    }
    for (int level = levels; level >= 0; --level) {
      for (int quarter = 1 << level; quarter <= rows / 2; quarter *= 2) expand<true>(sums, quarter);
      if (level > 0) sums.multiply(tables_.scales[level]);
    }
    return sums;
  }

 private:
  using Lane = Wide<Word>;
  using Block = Elements<m, Lane>;
  static constexpr int width = width_of<Lane>;
  static constexpr int rows = FftTables<m>::rows;
  static constexpr int levels = FftTables<m>::levels;

  KOKKOS_FUNCTION static Word upper_half(const Polynomial<m>& p, int plane) {
    return p.at(plane, rows / 2 / 64) >> rows / 2 % 64;
  }

  /// One step of the expansion in powers of x^2 + x: in each block, the last quarter joins the third and the third
  /// joins the second.
  template <bool transposed, int words>
  KOKKOS_FUNCTION static void expand(ElementArray<m, words>& p, int quarter) {
    if (quarter < 32) {
      const Word second = ~lower_halves(quarter) & lower_halves(2 * quarter);
      const Word third = second << quarter;
      for (Word& x : p.cells) {
        x ^= transposed ? (x & second) << quarter : x >> quarter & third;
        x ^= transposed ? (x & third) << quarter : x >> quarter & second;
      }
    } else if (quarter == 32) {
      for (int i = 0; i + 1 < m * words; i += 2) {
        Word* x = p.cells + i;
        x[1] ^= transposed ? x[0] >> 32 : x[1] >> 32;
        x[transposed ? 1 : 0] ^= x[1] << 32;
      }
    } else {
      for (int i = 0; i + 3 < m * words; i += 4) {
        Word* x = p.cells + i;
        x[2] ^= x[transposed ? 1 : 3];
        x[transposed ? 3 : 1] ^= x[2];
      }
    }
  }

  template <bool transposed>
  KOKKOS_FORCEINLINE_FUNCTION void butterfly(Block& low, Block& high, int gap, int row) const {
    const Block factors = tables_.factors.template get<Lane>(FftTables<m>::first_factor(gap) + row);
    if constexpr (transposed) {
      low += high;
      high += factors * low;
    } else {
      low += factors * high;
      high += low;
    }
  }

  template <bool transposed, class Values>
  KOKKOS_FUNCTION void combine_far_rows(Values& values, int gap) const {
    for (int pair = 0; pair < rows / 2; pair += width) {
      const int offset = pair & (gap - 1);
      const int row = 2 * pair - offset;
      Block low = values.template get<Lane>(row);
      Block high = values.template get<Lane>(row + gap);
      butterfly<transposed>(low, high, gap, offset);
      values.set(row, low);
      values.set(row + gap, high);
    }
  }

  /// Takes the even and the odd ones of 2 `width` rows, and leaves the first and the second half of them. Each exchange
  /// puts the next butterfly's rows into different vectors.
  template <int gap = 1>
  KOKKOS_FUNCTION void combine_near_rows(Block& low, Block& high) const {
    butterfly<false>(low, high, gap, 0);
    if constexpr (gap < width) {
      for (int b = 0; b < m; ++b) exchange_items<gap>(low.plane[b], high.plane[b]);
      combine_near_rows<2 * gap>(low, high);
    }
  }

  template <int gap = 1>
  KOKKOS_FUNCTION void separate_near_rows(Block& low, Block& high) const {
    if constexpr (gap < width) {
      separate_near_rows<2 * gap>(low, high);
      for (int b = 0; b < m; ++b) exchange_items<gap>(low.plane[b], high.plane[b]);
    }
    butterfly<true>(low, high, gap, 0);
  }

  KOKKOS_FORCEINLINE_FUNCTION static void add_parities(Block& sums, const Block& values, Lane bits) {
    for (int b = 0; b < m; ++b) sums.plane[b] ^= (mask_of_parity(values.plane[b]) & 1) << bits;
  }

  const FftTables<m>& tables_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
