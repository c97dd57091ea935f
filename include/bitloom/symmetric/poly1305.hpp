// The arithmetic of Poly1305 (RFC 8439, section 2.5), modulo 2^130 - 5, for host and device code.
#pragma once

#include <bitloom/core/arithmetic.hpp>
#include <bitloom/core/mask.hpp>
#include <bitloom/core/unaligned.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::poly1305 {

inline constexpr Index block_bytes = 16;
inline constexpr int limb_bits = 26;
inline constexpr Word limb_mask = low_bits(limb_bits);

/// Five limbs of 26 bits. A product's are below 2^27, and a factor's may be up to 2^29.
template <class Lane>
struct Residue {
  Lane limbs[5];

  KOKKOS_FORCEINLINE_FUNCTION static Residue of(Lane lower, Lane upper, Word bit_128 = 0) {
    const Lane words[2] = {lower, upper};
    Residue number;
    BITLOOM_UNROLL
    for (int i = 0; i < 5; ++i) number.limbs[i] = bits_of<2>(words, limb_bits * i, limb_bits);
    number.limbs[4] |= bit_128 << 24;
    return number;
  }

  KOKKOS_FORCEINLINE_FUNCTION void carry(int i) {
    const Lane excess = limbs[i] >> limb_bits;
    limbs[i] &= limb_mask;
    limbs[(i + 1) % 5] += i == 4 ? excess + (excess << 2) : excess;
  }

  /// Two chains side by side halve the latency.
  KOKKOS_FORCEINLINE_FUNCTION void tighten() {
    carry(3);
    carry(0);
    carry(4);
    carry(1);
    carry(2);
    carry(0);
    carry(3);
  }

  KOKKOS_FORCEINLINE_FUNCTION Residue operator+(Residue other) const {
    BITLOOM_UNROLL
    for (int i = 0; i < 5; ++i) other.limbs[i] += limbs[i];
    return other;
  }

  /// `other` must be a product, or as tight.
  KOKKOS_FORCEINLINE_FUNCTION Residue operator*(const Residue& other) const {
    Residue product{};
    BITLOOM_UNROLL
    for (int j = 0; j < 5; ++j) {
      const Lane wrapped = other.limbs[j] + (other.limbs[j] << 2);
      BITLOOM_UNROLL
      for (int i = 0; i < 5; ++i)
        product.limbs[(i + j) % 5] += wide_product(limbs[i], i + j < 5 ? other.limbs[j] : wrapped);
      keep_apart(product.limbs);
    }
    product.tighten();
    return product;
  }
};

using Number = Residue<Word>;

/// r, from the first half of a key.
KOKKOS_INLINE_FUNCTION Number point_of(const Byte* key) {
  return Number::of(load_within<Word>(key, 16, 0) & 0x0ffffffc0fffffff,
                    load_within<Word>(key, 16, 8) & 0x0ffffffc0ffffffc);
}

template <int side>
struct EveryOtherItem {
  KOKKOS_FUNCTION static constexpr int source(int i, int /*width*/) { return 2 * i + side; }
};

/// Horner's rule on `steps` blocks for each lane. The lanes take blocks in turn and step by r^width.
template <class Lane>
BITLOOM_NEVER_INLINE KOKKOS_FUNCTION Number absorb_in_lanes(const Number& sum, const Number& r, const Byte* bytes,
                                                            Index steps) {
  constexpr int width = width_of<Lane>;
  Word powers[5][width];
  Word start[5][width] = {};
  Number power = r;
  for (int k = width - 1; k >= 0; --k) {
    for (int i = 0; i < 5; ++i) powers[i][k] = power.limbs[i];
    if (k > 0) power = power * r;
  }
  Residue<Lane> sums;
  Residue<Lane> stride;
  Residue<Lane> last;
  for (int i = 0; i < 5; ++i) {
    start[i][0] = sum.limbs[i];
    sums.limbs[i] = load<Lane>(start[i]);
    stride.limbs[i] = broadcast<Lane>(power.limbs[i]);
    last.limbs[i] = load<Lane>(powers[i]);
  }
  for (Index step = 0;; ++step, bytes += 2 * sizeof(Lane)) {
    prefetch_ahead<2 * sizeof(Lane)>(bytes);
    const Lane front = load_direct<Lane>(bytes);
    const Lane back = load_direct<Lane>(bytes + sizeof(Lane));
    sums =
        sums + Residue<Lane>::of(shuffle<EveryOtherItem<0>>(front, back), shuffle<EveryOtherItem<1>>(front, back), 1);
    if (step + 1 == steps) break;
    sums = sums * stride;
  }
  sums = sums * last;
  Number total{};
  for (int i = 0; i < 5; ++i) {
    for (int k = 0; k < width; ++k) total.limbs[i] += item_of(sums.limbs[i], k);
  }
  total.tighten();
  return total;
}

/// Horner's rule on `count` bytes, with zeros to fill the last block.
KOKKOS_INLINE_FUNCTION Number absorb(Number sum, const Number& r, const Byte* bytes, Index count) {
  constexpr Index step_bytes = block_bytes * width_of<Wide<Word>>;
  Index done = 0;
  if (step_bytes > block_bytes && count >= 2 * step_bytes) {
    sum = absorb_in_lanes<Wide<Word>>(sum, r, bytes, count / step_bytes);
    done = count / step_bytes * step_bytes;
  }
  for (; done < count; done += block_bytes) {
    const Quad block = load_within<Quad>(bytes, count, done);
    sum = (sum + Number::of(block[0] | Word{block[1]} << 32, block[2] | Word{block[3]} << 32, 1)) * r;
  }
  return sum;
}

/// The residue of a product, plus the second half of the key, modulo 2^128.
KOKKOS_INLINE_FUNCTION void finish(Number sum, const Byte* key, Word (&tag)[2]) {
  // The sum is below twice the prime, and reaches it just if adding five carries into bit 130.
  Word reaches = 5;
  BITLOOM_UNROLL
  for (const auto limb : sum.limbs) reaches = (reaches + limb) >> limb_bits;
  sum = sum + Number::of(load_within<Word>(key, 32, 16), load_within<Word>(key, 32, 24));
  Word carried = 5 * reaches;
  tag[0] = tag[1] = 0;
  BITLOOM_UNROLL
  for (int i = 0; i < 5; ++i) {
    carried += sum.limbs[i];
    insert_bits<2>(tag, limb_bits * i, limb_bits, carried & limb_mask);
    carried >>= limb_bits;
  }
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::poly1305
