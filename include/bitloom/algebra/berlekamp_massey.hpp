// The shortest linear recurrence of a sequence over GF(2^m), in constant time.
//
// This is Berlekamp and Massey's algorithm without divisions or inner products. One row of cells holds the
// discrepancies still to come and, after them, the connection polynomial; as the first part shrinks the second grows.
// A round is then two products by a scalar and a shift by one cell.
#pragma once

#include <bitloom/algebra/field.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// The characteristic polynomial lower + leading x^t, up to a non-zero factor.
template <int m>
struct Recurrence {
  Polynomial<m> lower;
  Word leading;
  /// All ones if the shortest recurrence has exactly the length t.
  Word full_length;
};

template <int m>
class BerlekampMassey {
 public:
  /// Uses the first 2t terms. t is more than half of field_words<m>.
  KOKKOS_FUNCTION BerlekampMassey(const Sequence<m>& terms, int t) : t_(t) {
    for (int b = 0; b < m; ++b) {
      discrepancy_.plane[b] = mask_of_low_bit(broadcast<Lane>(terms.at(b, 0)));
      previous_.plane[b] = broadcast<Lane>(b == 0 ? all_ones : 0);
    }
    Sequence<m> saved;
    Sequence<m> cells;
    for (int b = 0; b < m; ++b) {
      for (int w = 0; w < words; ++w) {
        const Word one = b == 0 ? 1 : 0;
        saved.at(b, w) = (terms.at(b, w) & low_bits(2 * t - 64 * w)) | (w == 2 * t / 64 ? one << 2 * t % 64 : 0);
      }
      for (int w = 0; w < words; ++w) {
        const Word above = w + 1 < words ? saved.at(b, w + 1) : Word{b == 0 && t == 32 * words ? 1U : 0U};
        cells.at(b, w) = saved.at(b, w) >> 1 | above << 63;
      }
    }
    for (int part = 0; part < parts; ++part) {
      saved_[part] = saved.template get<Lane>(part * width);
      cells_[part] = cells.template get<Lane>(part * width);
    }
    overflow_ = broadcast<Lane>(t == 32 * words ? all_ones : 0);
  }

  KOKKOS_FUNCTION Recurrence<m> run() {
    for (int round = 0; round < 2 * t_; ++round) step(round);
    Sequence<m> connection;
    for (int part = 0; part < parts; ++part) connection.set(part * width, cells_[part]);
    Recurrence<m> result;
    constexpr int half = words / 2;
    for (int b = 0; b < m; ++b) {
      Word reversed[half];
      for (int w = 0; w < half; ++w) reversed[w] = reverse_bits(connection.at(b, half - 1 - w));
      for (int w = 0; w < half; ++w) result.lower.at(b, w) = bits_at(reversed, 64 * half, 64 * (half + w) - t_);
    }
    result.leading = discrepancy_.first();
    result.full_length = mask_if_zero(item_of(length_, 0) ^ t_);
    return result;
  }

 private:
  static constexpr int words = Sequence<m>::pitch;
  using Lane = Wide<Word, words>;
  using Block = Elements<m, Lane>;
  static constexpr int width = width_of<Lane>;
  static constexpr int parts = words / width;

  KOKKOS_FUNCTION static Word reverse_bits(Word x) {
    BITLOOM_UNROLL
    for (int d = 32; d > 0; d /= 2) x = (x >> d & lower_halves(d)) | (x & lower_halves(d)) << d;
    return x;
  }

  KOKKOS_FORCEINLINE_FUNCTION void step(int round) {
    const Lane next_length = static_cast<Word>(round + 1) - length_;
    const Lane lengthen = discrepancy_.nonzero() & mask_if_negative(length_ - next_length);
    length_ = choose(lengthen, next_length, length_);
    // This cell passes from the discrepancies to the polynomial, whose saved copy has no constant term.
    const auto border = static_cast<Word>(2 * t_ - 1 - round);

    Block above;
    BITLOOM_UNROLL
    for (int b = 0; b < m; ++b) above.plane[b] = discrepancy_.plane[b] & overflow_;
    overflow_ &= ~lengthen;
    for (int part = parts - 1; part >= 0; --part) {
      Block& cells = cells_[part];
      Block& saved = saved_[part];
      const Lane word_numbers = item_numbers<Lane>() + static_cast<Word>(part * width);
      const Lane kept = ~(mask_if_zero(word_numbers ^ border / 64) & bit_of(static_cast<Index>(border)));
      const Block scaled = previous_ * cells;
      const Block correction = discrepancy_ * saved;
      BITLOOM_UNROLL
      for (int b = 0; b < m; ++b) {
        const Lane sum = scaled.plane[b] ^ (correction.plane[b] & kept);
        saved.plane[b] = choose(lengthen, cells.plane[b], saved.plane[b] & kept);
        cells.plane[b] = sum >> 1 | shuffle<NextItems>(sum, above.plane[b]) << 63;
        above.plane[b] = sum;
      }
    }
    BITLOOM_UNROLL
    for (int b = 0; b < m; ++b) {
      previous_.plane[b] = choose(lengthen, discrepancy_.plane[b], previous_.plane[b]);
      discrepancy_.plane[b] = mask_of_low_bit(shuffle<FirstItem>(above.plane[b], above.plane[b]));
    }
  }

  /// The cell that was last shifted out, in every place. In the end it is the polynomial's constant term.
  Block discrepancy_;
  Block cells_[parts];
  /// The discrepancy and the cells as they were when the recurrence last grew.
  Block previous_;
  Block saved_[parts];
  /// Stands for a one in the saved cell just past the end, which only the longest sequence needs.
  Lane overflow_;
  Lane length_{};
  int t_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
