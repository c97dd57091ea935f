// GF(2^m) for m = 12 and 13, bitsliced: many elements side by side, with a lane for each of their m bits.
#pragma once

#include <bitloom/core/mask.hpp>
#include <bitloom/core/vector.hpp>
#include <bitloom/kernels/portable_transpose.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// z^m in lower powers: z^3 + 1, or z^4 + z^3 + z + 1.
template <int m>
inline constexpr Word field_tail = m == 12 ? 0x9 : 0x1b;

/// Arithmetic on one element at a time, for tables. It branches on its operands.
template <int m>
struct PublicField {
  static constexpr Word multiply(Word a, Word b) {
    Word product = 0;
    for (; b != 0; b >>= 1, a = (a << 1 & low_bits(m)) ^ (a >> (m - 1)) * field_tail<m>) product ^= (b & 1) * a;
    return product;
  }

  static constexpr Word inverse(Word a) {
    Word power = 1;
    for (int i = 1; i < m; ++i) power = multiply(multiply(power, power), a);
    return multiply(power, power);
  }
};

/// Element i has its coefficient of z^b in bit i of plane b.
template <int m, class Lane = Word>
struct Elements {
  static_assert(m == 12 || m == 13);

  Lane plane[m];

  /// The same element everywhere.
  KOKKOS_FUNCTION static Elements all(Word element) {
    Elements result;
    BITLOOM_UNROLL
    for (int b = 0; b < m; ++b) result.plane[b] = mask_of_low_bit(broadcast<Lane>(element) >> b);
    return result;
  }

  KOKKOS_FUNCTION Word first() const {
    Word element = 0;
    BITLOOM_UNROLL
    for (int b = 0; b < m; ++b) element |= (item_of(plane[b], 0) & 1) << b;
    return element;
  }

  KOKKOS_FORCEINLINE_FUNCTION Lane nonzero() const {
    Lane any{};
    BITLOOM_UNROLL
    for (const Lane& bits : plane) any |= bits;
    return any;
  }

  KOKKOS_FORCEINLINE_FUNCTION Elements& operator+=(const Elements& other) {
    BITLOOM_UNROLL
    for (int b = 0; b < m; ++b) plane[b] ^= other.plane[b];
    return *this;
  }
};

/// Reduces the polynomial in z whose coefficient of z^k is term(k), for k below 2m - 1.
template <int m, class Lane, class Term>
KOKKOS_FORCEINLINE_FUNCTION Elements<m, Lane> reduce(const Term& term) {
  Lane sums[2 * m - 1];
  BITLOOM_UNROLL
  for (int k = 2 * m - 2; k >= 0; --k) {
    sums[k] = term(k);
    BITLOOM_UNROLL
    for (int tap = 0; tap < 5; ++tap) {
      if ((field_tail<m> >> tap & 1) != 0 && k >= tap && k - tap < m - 1) sums[k] ^= sums[k - tap + m];
    }
  }
  Elements<m, Lane> result;
  BITLOOM_UNROLL
  for (int b = 0; b < m; ++b) result.plane[b] = sums[b];
  return result;
}

/// Left to itself, GCC starts every sum of a product at once and spills them all.
template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION void keep_in_order([[maybe_unused]] Lane& sum) {
#if defined(__x86_64__) && !defined(BITLOOM_ON_DEVICE) && !defined(BITLOOM_NO_VALUE_BARRIERS)
  if constexpr (!std::is_integral_v<Lane>) asm volatile("" : "+v"(sum));
#endif
}

template <int m, class Lane>
KOKKOS_FUNCTION Elements<m, Lane> operator*(const Elements<m, Lane>& a, const Elements<m, Lane>& b) {
  return reduce<m, Lane>([&](int k) {
    Lane sum{};
    BITLOOM_UNROLL
    for (int i = 0; i < m; ++i) {
      if (i > k || k - i >= m) continue;
      sum ^= a.plane[i] & b.plane[k - i];
      keep_in_order(sum);
    }
    return sum;
  });
}

template <int m, class Lane>
KOKKOS_FUNCTION Elements<m, Lane> square(const Elements<m, Lane>& a) {
  return reduce<m, Lane>([&](int k) { return k % 2 == 0 ? a.plane[k / 2] : Lane{}; });
}

/// a^(2^ones - 1), by Itoh and Tsujii's chain.
template <int ones, int m, class Lane>
KOKKOS_FUNCTION Elements<m, Lane> power_of_ones(const Elements<m, Lane>& a) {
  if constexpr (ones == 1) {
    return a;
  } else if constexpr (ones % 2 == 1) {
    return square(power_of_ones<ones - 1>(a)) * a;
  } else {
    const Elements<m, Lane> half = power_of_ones<ones / 2>(a);
    Elements<m, Lane> shifted = half;
    for (int i = 0; i < ones / 2; ++i) shifted = square(shifted);
    return shifted * half;
  }
}

/// Zero stays zero.
template <int m, class Lane>
KOKKOS_FUNCTION Elements<m, Lane> invert(const Elements<m, Lane>& a) {
  return square(power_of_ones<m - 1>(a));
}

/// 64 `words` elements in memory. On a device, `spacing` lets the arrays of neighbouring threads interleave.
template <int m, int words, int spacing = 1>
struct ElementArray {
  /// Long planes are padded, or all of them would fall into the same few cache sets.
  static constexpr int pitch = words > widest_words&& spacing == 1 ? words + widest_words : words;

  Word cells[m * pitch * spacing];

  KOKKOS_FUNCTION constexpr Word& at(int plane, int word) { return cells[(plane * pitch + word) * spacing]; }
  KOKKOS_FUNCTION constexpr const Word& at(int plane, int word) const {
    return cells[(plane * pitch + word) * spacing];
  }

  template <class Lane>
  KOKKOS_FORCEINLINE_FUNCTION Elements<m, Lane> get(int word) const {
    Elements<m, Lane> elements;
    BITLOOM_UNROLL
    for (int b = 0; b < m; ++b) elements.plane[b] = load<Lane>(&at(b, word));
    return elements;
  }

  template <class Lane>
  KOKKOS_FORCEINLINE_FUNCTION void set(int word, const Elements<m, Lane>& elements) {
    BITLOOM_UNROLL
    for (int b = 0; b < m; ++b) store(&at(b, word), elements.plane[b]);
  }

  /// Element i becomes the low m bits of element(i) below `count`, and zero from there.
  template <class Element>
  KOKKOS_FUNCTION void assign(int count, const Element& element) {
    for (int word = 0; word < words; ++word) {
      Word bits[word_bits];
      for (int i = 0; i < word_bits; ++i) bits[i] = 64 * word + i < count ? element(64 * word + i) : 0;
      transpose_square<word_bits>(bits);
      for (int b = 0; b < m; ++b) at(b, word) = bits[b];
    }
  }

  /// The 64 elements of one word, as integers.
  KOKKOS_FUNCTION void spell(int word, Word (&elements)[word_bits]) const {
    for (int b = 0; b < word_bits; ++b) elements[b] = b < m ? at(b, word) : 0;
    transpose_square<word_bits>(elements);
  }

  /// Multiplies each element by the same one of `factors`.
  template <class Factors>
  KOKKOS_FUNCTION void multiply(const Factors& factors) {
    using Lane = Wide<Word, words>;
    for (int w = 0; w < words; w += width_of<Lane>) set(w, get<Lane>(w) * factors.template get<Lane>(w));
  }
};

/// Stands for an array that holds one element throughout.
template <int m>
struct Repeated {
  Word element;

  template <class Lane>
  KOKKOS_FUNCTION Elements<m, Lane> get(int /*word*/) const {
    return Elements<m, Lane>::all(element);
  }
};

/// Inverts non-zero elements with three products each, and one real inversion in all.
template <int m, int words, int spacing>
KOKKOS_FUNCTION void invert_all(const ElementArray<m, words, spacing>& values, ElementArray<m, words>& inverses) {
  using Lane = Wide<Word>;
  constexpr int step = width_of<Lane>;
  Elements<m, Lane> running = values.template get<Lane>(0);
  for (int w = step; w < words; w += step) {
    inverses.set(w, running);
    running = running * values.template get<Lane>(w);
  }
  running = invert(running);
  for (int w = words - step; w > 0; w -= step) {
    inverses.set(w, running * inverses.template get<Lane>(w));
    running = running * values.template get<Lane>(w);
  }
  inverses.set(0, running);
}

/// The words that hold a bit for each element of the field. It is also the most coefficients that a Polynomial has.
template <int m>
inline constexpr int field_words = 1 << (m - 6);

template <int m>
using Polynomial = ElementArray<m, field_words<m> / word_bits>;

/// Twice as many terms.
template <int m>
using Sequence = ElementArray<m, 2 * field_words<m> / word_bits>;

/// A value for each element of the field, in the order of their bit-reversed numbers.
template <int m, int spacing = 1>
using FieldValues = ElementArray<m, field_words<m>, spacing>;

}  // namespace bitloom::inline BITLOOM_ISA::detail
