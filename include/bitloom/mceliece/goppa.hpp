// The Goppa polynomial: the minimal polynomial of an element beta of GF(2^m)[y] / F(y).
//
// The constant terms of beta's powers obey that polynomial's recurrence and no shorter one, so Berlekamp-Massey finds
// it from 2t of them. Baby and giant steps get those from about 30 products.
#pragma once

#include <bitloom/algebra/berlekamp_massey.hpp>
#include <bitloom/algebra/field.hpp>
#include <bitloom/core/bytes.hpp>
#include <bitloom/mceliece/shape.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::mceliece {

/// t coefficients of two bytes each.
template <int m>
KOKKOS_FUNCTION Polynomial<m> read_polynomial(const Byte* bytes, int t) {
  Polynomial<m> polynomial;
  polynomial.assign(t, [&](Index i) { return bytes[2 * i] | Word{bytes[2 * i + 1]} << 8; });
  return polynomial;
}

template <int m>
KOKKOS_FUNCTION void write_polynomial(const Polynomial<m>& polynomial, int t, Byte* bytes) {
  for (int word = 0; word < Polynomial<m>::pitch; ++word) {
    Word coefficients[word_bits];
    polynomial.spell(word, coefficients);
    for (Index i = word * word_bits; i < smaller(t, (word + 1) * word_bits); ++i) {
      write_word(bytes + 2 * i, 2, 0, coefficients[i % word_bits]);
    }
  }
}

template <int m>
class GoppaSearch {
 public:
  /// Sets the coefficients of g below x^t, and returns all ones if its degree is less than t.
  KOKKOS_FUNCTION Word find(const Shape& shape, const Polynomial<m>& beta, Polynomial<m>& g) {
    Polynomial<m> unused;
    babies_[0] = {};
    babies_[0].at(0, 0) = 1;
    babies_[1] = beta;
    for (int i = 2; i <= baby_steps; ++i) babies_[i] = multiply(shape, babies_[i - 1], beta, unused);

    Sequence<m> terms{};
    Polynomial<m> giant = babies_[0];
    for (int first = 0; first < 2 * shape.t; first += baby_steps) {
      Polynomial<m> constant_terms;
      giant = multiply(shape, giant, babies_[baby_steps], constant_terms);
      for (int i = first; i < first + baby_steps; ++i) {
        const Block products = constant_terms.template get<Lane>(0) * babies_[i - first].template get<Lane>(0);
        Block sum = products;
        for (int w = width; w < words; w += width) {
          sum += constant_terms.template get<Lane>(w) * babies_[i - first].template get<Lane>(w);
        }
        for (int b = 0; b < m; ++b) terms.at(b, i / 64) |= mask_of_parity(sum_of_words(sum.plane[b])) & bit_of(i);
      }
    }

    const Recurrence<m> recurrence = BerlekampMassey<m>(terms, shape.t).run();
    g = recurrence.lower;
    g.multiply(Repeated<m>{invert(Elements<m>::all(recurrence.leading)).first()});
    return ~recurrence.full_length;
  }

 private:
  static constexpr int baby_steps = 16;
  static constexpr int words = Polynomial<m>::pitch;
  using Lane = Wide<Word, words>;
  using Block = Elements<m, Lane>;
  static constexpr int width = width_of<Lane>;

  KOKKOS_FUNCTION static void times_y(const Shape& shape, Polynomial<m>& a) {
    const int last = shape.t - 1;
    Word top[m];
    for (int b = 0; b < m; ++b) top[b] = mask_of_low_bit(a.at(b, words - 1) >> last % 64);
    for (int b = 0; b < m; ++b) {
      a.at(b, words - 1) &= low_bits(last % 64);
      for (int w = words - 1; w >= 0; --w) a.at(b, w) = a.at(b, w) << 1 | (w > 0 ? a.at(b, w - 1) >> 63 : 0);
      const Word times_z = (b > 0 ? top[b - 1] : 0) ^ (top[m - 1] & field_tail<m> >> b);
      a.at(b, 0) ^= (top[b] & shape.ring_tail) ^ (times_z & ~shape.ring_tail & 1);
    }
  }

  /// Also sets coefficient j of `constant_terms` to the constant term of a y^j, so that its inner product with any c
  /// is the constant term of a c.
  KOKKOS_FUNCTION static Polynomial<m> multiply(const Shape& shape, Polynomial<m> a, const Polynomial<m>& factor,
                                                Polynomial<m>& constant_terms) {
    Polynomial<m> product{};
    constant_terms = {};
    for (int j = 0; j < shape.t; ++j) {
      Block coefficient;
      for (int b = 0; b < m; ++b) {
        coefficient.plane[b] = mask_of_low_bit(broadcast<Lane>(factor.at(b, j / 64)) >> j % 64);
        constant_terms.at(b, j / 64) |= (a.at(b, 0) & 1) << j % 64;
      }
      for (int w = 0; w < words; w += width) {
        Block sum = coefficient * a.template get<Lane>(w);
        sum += product.template get<Lane>(w);
        product.set(w, sum);
      }
      times_y(shape, a);
    }
    return product;
  }

  Polynomial<m> babies_[baby_steps + 1];
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::mceliece
