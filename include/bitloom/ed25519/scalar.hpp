// Numbers modulo the order L of the base point, one for each lane, in constant time.
#pragma once

#include <bitloom/ed25519/field.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::curve {

/// Montgomery's method on ten limbs of 26 bits, so R is 2^260.
template <class Lane>
class Scalars {
 public:
  using Number = Bits256<Lane>;

  /// The residue of a number of 512 bits.
  KOKKOS_FUNCTION static Number reduce(const LaneWords<Lane, 8>& number) {
    return residue(split<8, 2 * count>(number.words));
  }
  KOKKOS_FUNCTION static Number reduce(const Number& number) { return residue(split<4, 2 * count>(number.words)); }

  /// The residue of a b + c.
  KOKKOS_FUNCTION static Number multiply_add(const Number& a, const Number& b, const Number& c) {
    return residue(add_product(split<4, 2 * count>(c.words), split<4, count>(a.words), split<4, count>(b.words)));
  }

  KOKKOS_FUNCTION static Number add(const Number& a, const Number& b) {
    return multiply_add(a, repeated(1, 0, 0, 0), b);
  }

  /// For a residue, the multiple of eight below 8 L that has it. It clears the cofactor as a clamped key does.
  KOKKOS_FUNCTION static Number multiple_of_eight(const Number& a) {
    // L is 5 modulo 8, and 1 + 3 * 5 is 0.
    Single times{};
    times[0] = (a[0] + a[0] + a[0]) & 7;
    return join(add_product(split<4, 2 * count>(a.words), times, order()).words);
  }

  /// Digit i, less eight, is digit i of a residue in the digits -8 to 7.
  KOKKOS_FUNCTION static Number biased_digits(const Number& a) {
    constexpr Word eights = 0x8888888888888888;
    const Single bias = split<4, count>(repeated(eights, eights, eights, eights).words);
    Single sum = split<4, count>(a.words);
    BITLOOM_UNROLL
    for (int i = 0; i < count; ++i) sum[i] += bias[i];
    return join(sum.words);
  }

 private:
  static constexpr int count = 10;
  static constexpr int width = 26;
  static constexpr Word mask = low_bits(width);
  using Single = LaneWords<Lane, count>;
  using Double = LaneWords<Lane, 2 * count>;

  KOKKOS_FORCEINLINE_FUNCTION static Number repeated(Word w0, Word w1, Word w2, Word w3) {
    return {{broadcast<Lane>(w0), broadcast<Lane>(w1), broadcast<Lane>(w2), broadcast<Lane>(w3)}};
  }

  /// RFC 8032, section 5.1.
  KOKKOS_FORCEINLINE_FUNCTION static Single order() {
    return split<4, count>(
        repeated(0x5812631a5cf5d3ed, 0x14def9dea2f79cd6, 0x0000000000000000, 0x1000000000000000).words);
  }

  template <int words, int limbs>
  KOKKOS_FORCEINLINE_FUNCTION static LaneWords<Lane, limbs> split(const Lane* number) {
    LaneWords<Lane, limbs> result;
    BITLOOM_UNROLL
    for (int i = 0; i < limbs; ++i) result[i] = bits_of<words>(number, width * i, width);
    return result;
  }

  /// Carries as it goes.
  KOKKOS_FORCEINLINE_FUNCTION static Number join(const Lane* limbs) {
    Number number{};
    Lane carried{};
    BITLOOM_UNROLL
    for (int i = 0; i < count; ++i) {
      carried += limbs[i];
      insert_bits<4>(number.words, width * i, width, carried & mask);
      carried >>= width;
    }
    return number;
  }

  BITLOOM_NEVER_INLINE KOKKOS_FUNCTION static Double add_product(Passed<Double> start, const Single& a,
                                                                 const Single& b) {
    Double sums = start;
    for (int i = 0; i < count; ++i) {
      for (int j = 0; j < count; ++j) sums[i + j] += wide_product(a[i], b[j]);
    }
    return sums;
  }

  /// x / R modulo L, below x / R + L.
  BITLOOM_NEVER_INLINE KOKKOS_FUNCTION static Single divided(Passed<Double> dividend) {
    Double x = dividend;
    constexpr Word negative_inverse = 0x2547e1b;  // of L, modulo 2^26
    const Single modulus = order();
    for (int i = 0; i < count; ++i) {
      const Lane times = wide_product(x[i] & mask, broadcast<Lane>(negative_inverse)) & mask;
      BITLOOM_UNROLL
      for (int j = 0; j < count; ++j) x[i + j] += wide_product(times, modulus[j]);
      x[i + 1] += x[i] >> width;
    }
    Single result;
    Lane carried{};
    for (int i = 0; i < count; ++i) {
      carried += x[count + i];
      result[i] = carried & mask;
      carried >>= width;
    }
    return result;
  }

  BITLOOM_NEVER_INLINE KOKKOS_FUNCTION static Number residue(const Double& x) {
    const Number r_squared = repeated(0x69f9d265e952d13b, 0x687604d63c715bea, 0xec73d217f5be65cb, 0x09411b7c309a3dce);
    Single near = divided(add_product({}, divided(x), split<4, count>(r_squared.words)));
    // That is below 2 L.
    const Single modulus = order();
    Single less;
    Lane borrowed{};
    for (int i = 0; i < count; ++i) {
      const Lane difference = near[i] - modulus[i] - borrowed;
      less[i] = difference & mask;
      borrowed = difference >> 63;
    }
    for (int i = 0; i < count; ++i) near[i] = choose(mask_of_low_bit(borrowed), near[i], less[i]);
    return join(near.words);
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::curve
