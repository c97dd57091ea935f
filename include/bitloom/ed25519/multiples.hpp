// Multiples of points: of a fixed one from a table, of any by windows, and of a u by Montgomery's ladder.
#pragma once

#include <array>
#include <vector>

#include <bitloom/ed25519/points.hpp>
#include <bitloom/ed25519/scalar.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::curve {

/// One of the 64 signed digits of Scalars::biased_digits.
template <class Lane>
struct Digit {
  KOKKOS_FORCEINLINE_FUNCTION Digit(const Bits256<Lane>& biased, int place) {
    const Lane value = (biased[place / 16] >> 4 * (place % 16) & 15) - 8;
    negative = mask_if_negative(value);
    size = (value ^ negative) - negative;
  }

  KOKKOS_FORCEINLINE_FUNCTION Lane mask_if_size(Word wanted) const { return mask_if_negative((size ^ wanted) - 1); }

  Lane negative;
  /// From 0 to 8.
  Lane size;
};

/// Entry k of row i is the Addend of (k + 1) 256^i P, with z = 1.
struct alignas(16) Table {
  static constexpr int rows = 32;
  Word entries[rows][8][3][4];
};

/// For a public point. One inversion serves all the entries.
inline Table table_of(Point<FormOf<Word>> point) {
  using Form = FormOf<Word>;
  std::vector<Point<Form>> points;
  for (int row = 0; row < Table::rows; ++row, double_point(point, 8)) {
    points.push_back(point);
    for (int k = 1; k < 8; ++k) points.push_back(points.back() + point);
  }
  std::vector<Element<Form>> products{constant<Form>(1)};
  for (const Point<Form>& p : points) products.push_back(products.back() * p.z);
  Element<Form> remaining = inverse(products.back());
  Table table{};
  for (std::size_t i = points.size(); i-- > 0; remaining = remaining * points[i].z) {
    const Element<Form> scale = remaining * products[i];
    const Addend<Form> addend = addend_of(points[i]);
    const std::array parts{addend.sum, addend.difference, addend.product};
    for (int part = 0; part < 3; ++part)
      std::memcpy(table.entries[i / 8][i % 8][part], number_of(parts[part] * scale).words, 32);
  }
  return table;
}

/// That of the base point, whose y is 4 / 5. It is worked out on first use, and never changes.
inline const Table& base_table() {
  constexpr Word sixes = 0x6666666666666666;
  static const Table table = table_of(decode<FormOf<Word>>({{sixes - 14, sixes, sixes, sixes}}).point);
  return table;
}

/// k P for a residue k, from the table of P. It reads every entry, so k may be secret.
template <class Form>
BITLOOM_NEVER_INLINE KOKKOS_FUNCTION Point<Form> fixed_multiple(const Table& table,
                                                                const Bits256<typename Form::Lane>& k) {
  using Lane = typename Form::Lane;
  const Bits256<Lane> digits = Scalars<Lane>::biased_digits(k);
  Point<Form> sum = Point<Form>::identity();
  BITLOOM_UNROLL_BY(1)
  for (int step = 0; step < 2 * Table::rows; ++step) {
    // The odd digits come first, and count sixteen times.
    if (step == Table::rows) {
      Point<Form> copy = sum;
      double_point(copy, 4);
      sum = copy;
    }
    const int row = step % Table::rows;
    const Digit<Lane> digit(digits, 2 * row + (step < Table::rows ? 1 : 0));
    Bits256<Lane> parts[3] = {};
    parts[0][0] = parts[1][0] = digit.mask_if_size(0) & 1;
    BITLOOM_UNROLL
    for (int entry = 0; entry < 8; ++entry) {
      const Lane mask = digit.mask_if_size(entry + 1);
      BITLOOM_UNROLL
      for (int w = 0; w < 12; ++w) parts[w / 4][w % 4] |= mask & table.entries[row][entry][w / 4][w % 4];
    }
    add(sum, {element_of<Form>(parts[0]), element_of<Form>(parts[1]), element_of<Form>(parts[2])}, sum.z,
        digit.negative);
  }
  return sum;
}

/// k P for a PUBLIC residue k.
template <class Form>
BITLOOM_NEVER_INLINE KOKKOS_FUNCTION Point<Form> public_multiple(const Point<Form>& point,
                                                                 const Bits256<typename Form::Lane>& k) {
  using Lane = typename Form::Lane;
  struct Entry {
    Addend<Form> addend;
    Element<Form> z;
  };
  Entry entries[9];
  Point<Form> sum = Point<Form>::identity();
  BITLOOM_UNROLL_BY(1)
  for (int size = 0; size <= 8; ++size) {
    if (size > 0) sum = size == 1 ? point : sum + point;
    entries[size] = {addend_of(sum), sum.z};
  }

  const Bits256<Lane> digits = Scalars<Lane>::biased_digits(k);
  sum = Point<Form>::identity();
  BITLOOM_UNROLL_BY(1)
  for (int place = 63; place >= 0; --place) {
    const Digit<Lane> digit(digits, place);
    Entry entry = entries[item_of(digit.size, 0)];
    for (int size = 0; size <= 8 && width_of<Lane> > 1; ++size) {
      const Lane mask = digit.mask_if_size(size);
      const Addend<Form>& other = entries[size].addend;
      entry = {{either(mask, other.sum, entry.addend.sum), either(mask, other.difference, entry.addend.difference),
                either(mask, other.product, entry.addend.product)},
               either(mask, entries[size].z, entry.z)};
    }
    if (place < 63) double_point(sum, 4);
    add(sum, entry.addend, sum.z * entry.z, digit.negative);
  }
  return sum;
}

/// The u of k P, for any k of 256 bits and in constant time (RFC 7748, section 5).
template <class Form>
BITLOOM_NEVER_INLINE KOKKOS_FUNCTION Bits256<typename Form::Lane> ladder(Element<Form> u,
                                                                         const Bits256<typename Form::Lane>& k) {
  using Lane = typename Form::Lane;
  Element<Form> x2 = constant<Form>(1);
  Element<Form> z2{};
  Element<Form> x3 = u;
  Element<Form> z3 = x2;
  Lane swapped{};
  BITLOOM_UNROLL_BY(1)
  for (int bit = 255; bit >= 0; --bit) {
    const Lane set = mask_of_low_bit(k[bit / 64] >> bit % 64);
    const auto a = factor(x2 + z2);
    const auto b = factor(x2 - z2);
    const auto c = factor(x3 + z3);
    const auto d = factor(x3 - z3);
    // The sum of the two points is the same in either order, so only the one to double is chosen.
    const auto aa = square(either(set ^ swapped, c, a));
    const auto bb = square(either(set ^ swapped, d, b));
    const auto da = d * a;
    const auto cb = c * b;
    const auto e = factor(aa - bb);
    x3 = square(da + cb);
    z3 = u * square(da - cb);
    x2 = aa * bb;
    z2 = e * (aa + e * constant<Form>(121665));
    swapped = set;
  }
  return number_of(either(swapped, x3, x2) * inverse(either(swapped, z3, z2)));
}

/// RFC 7748, section 5, and RFC 8032, section 5.1.5.
template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION Bits256<Lane> clamped(Bits256<Lane> k) {
  k[0] &= ~Word{7};
  k[3] = (k[3] & low_bits(62)) | bit_of(62);
  return k;
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::curve
