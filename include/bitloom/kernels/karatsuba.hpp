// The product of two polynomials on one core, in constant time.
//
// A limb is 128 bits. Three levels of Karatsuba's method make 27 products of equal size. Those then run side by side,
// one in each limb of a vector, so that the remaining levels never move anything across a vector.
#pragma once

#include <cstring>

#include <bitloom/core/arena.hpp>
#include <bitloom/core/vector.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

template <class Multiplier>
class Karatsuba {
 public:
  static constexpr Index product_words(Index words) { return Index{4} * parts * part_limbs(words); }

  Karatsuba(Arena& arena, Index words)
      : limbs_(part_limbs(words)),
        left_(arena.take<Vector>(groups * limbs_)),
        right_(arena.take<Vector>(groups * limbs_)),
        products_(arena.take<Vector>(2 * groups * limbs_)),
        work_(arena.take<Vector>(2 * limbs_ + 64)) {}

  /// `words` is at most what this was made for. If it is odd, a zero word follows each factor.
  void multiply(const Word* a, const Word* b, Index words, Word* product) const {
    const Index limbs = part_limbs(words);
    split(a, words, limbs, left_);
    split(b, words, limbs, right_);
    for (Index g = 0; g < groups; ++g) {
      multiply_vectors(left_ + g * limbs, right_ + g * limbs, limbs, products_ + 2 * g * limbs, work_);
    }
    join(limbs, product);
  }

  /// `a` is zero from `words` to the end of a cache line.
  static void square(const Word* a, Index words, Word* product) {
    for (Index w = 0; w < words; w += Index{2} * lanes) {
      Vector part;
      std::memcpy(&part, a + w, sizeof part);
      const Vector squares[2] = {Multiplier::lower_product(part, part), Multiplier::upper_product(part, part)};
      BITLOOM_UNROLL
      for (Index i = 0; i < Index{2} * lanes; ++i)
        write(product + 2 * (w + i), Limb{squares[i % 2][i / 2 * 2], squares[i % 2][i / 2 * 2 + 1]});
    }
  }

 private:
  using Vector = typename Multiplier::Vector;
  using Limb = VectorOf<Word, 2>::type;
  static constexpr int parts = 8;
  static constexpr int terms = 27;
  static constexpr int lanes = width_of<Vector> / 2;
  static constexpr Index groups = ceil_div(terms, lanes);

  static constexpr Index part_limbs(Index words) { return ceil_div(words, Index{2} * parts); }

  static Limb read(const Word* words) {
    Limb limb;
    std::memcpy(&limb, words, sizeof limb);
    return limb;
  }

  static void write(Word* words, Limb limb) { std::memcpy(words, &limb, sizeof limb); }

  /// Limb 0 of a term, in vectors that hold `limbs` of each.
  static Word* term_at(Vector* vectors, Index limbs, int term) {
    return reinterpret_cast<Word*>(vectors + term / lanes * limbs) + Index{2} * (term % lanes);
  }

  /// The terms of the lower half, of the upper half, and of their sum.
  template <int count>
  [[gnu::always_inline]] static void evaluate(const Limb* part, Vector* target, Index limbs, int term) {
    if constexpr (count == 1) {
      write(term_at(target, limbs, term), *part);
    } else {
      Limb sums[count / 2];
      for (int i = 0; i < count / 2; ++i) sums[i] = part[i] ^ part[i + count / 2];
      evaluate<count / 2>(part, target, limbs, 3 * term);
      evaluate<count / 2>(part + count / 2, target, limbs, 3 * term + 1);
      evaluate<count / 2>(sums, target, limbs, 3 * term + 2);
    }
  }

  template <int count>
  [[gnu::always_inline]] static void interpolate(Vector* source, Index limbs, int term, Limb* part) {
    if constexpr (count == 1) {
      *part = read(term_at(source, limbs, term));
    } else {
      Limb middle[count - 1];
      interpolate<count / 2>(source, limbs, 3 * term, part);
      interpolate<count / 2>(source, limbs, 3 * term + 1, part + count);
      interpolate<count / 2>(source, limbs, 3 * term + 2, middle);
      part[count - 1] = Limb{};
      BITLOOM_UNROLL
      for (int i = 0; i < count - 1; ++i) middle[i] ^= part[i] ^ part[i + count];
      BITLOOM_UNROLL
      for (int i = 0; i < count - 1; ++i) part[i + count / 2] ^= middle[i];
    }
  }

  static void split(const Word* factor, Index words, Index limbs, Vector* target) {
    for (Index j = 0; j < limbs; ++j) {
      Limb part[parts];
      BITLOOM_UNROLL
      for (Index p = 0; p < parts; ++p) {
        const Index word = 2 * (p * limbs + j);
        part[p] = word < words ? read(factor + word) : Limb{};
      }
      evaluate<parts>(part, target + j, limbs, 0);
      for (int term = terms; term < groups * lanes; ++term) write(term_at(target + j, limbs, term), Limb{});
    }
  }

  void join(Index limbs, Word* product) const {
    for (Index j = 0; j < limbs; ++j) {
      Limb part[2 * parts - 1];
      interpolate<parts>(products_ + j, 2 * limbs, 0, part);
      BITLOOM_UNROLL
      for (Index p = 0; p < 2 * parts - 1; ++p) write(product + 2 * (p * limbs + j), part[p]);
      write(product + 2 * ((2 * parts - 1) * limbs + j), Limb{});
    }
    for (Index j = limbs; j < 2 * limbs; ++j) {
      Limb part[2 * parts - 1];
      interpolate<parts>(products_ + j, 2 * limbs, 0, part);
      BITLOOM_UNROLL
      for (Index p = 0; p < 2 * parts - 1; ++p) {
        Word* target = product + 2 * (p * limbs + j);
        write(target, read(target) ^ part[p]);
      }
    }
  }

  /// In each limb, word `s` of `a` and then word `s` of `b`.
  template <int s>
  static Vector pair_up(Vector a, Vector b) {
    if constexpr (lanes == 1) return __builtin_shufflevector(a, b, s, s + 2);
    if constexpr (lanes == 2) return __builtin_shufflevector(a, b, s, s + 4, s + 2, s + 6);
    if constexpr (lanes == 4)
      return __builtin_shufflevector(a, b, s, s + 8, s + 2, s + 10, s + 4, s + 12, s + 6, s + 14);
  }

  /// Karatsuba's three products for two limbs, which can be added up before they are put together.
  struct Triple {
    Vector lower;
    Vector upper;
    Vector mixed;

    static Triple of(Vector a, Vector b, Vector folded) {
      return {Multiplier::lower_product(a, b), Multiplier::upper_product(a, b),
              Multiplier::lower_product(folded, pair_up<1>(folded, folded))};
    }

    void operator^=(const Triple& other) {
      lower ^= other.lower;
      upper ^= other.upper;
      mixed ^= other.mixed;
    }
  };

  /// With count (count + 1) / 2 products of limbs: one for each limb, and one for the sums of each pair.
  template <int count>
  static void multiply_short(const Vector* a, const Vector* b, Vector* product) {
    // The sum of a limb's words, for `a` and then for `b`.
    Vector folded[count];
    Triple own[count];
    BITLOOM_UNROLL
    for (int i = 0; i < count; ++i) {
      folded[i] = pair_up<0>(a[i], b[i]) ^ pair_up<1>(a[i], b[i]);
      own[i] = Triple::of(a[i], b[i], folded[i]);
    }
    Triple window{};
    Vector carried{};
    Vector last_middle{};
    BITLOOM_UNROLL
    for (int k = 0; k < 2 * count - 1; ++k) {
      window ^= own[k % count];
      Triple sum = window;
      BITLOOM_UNROLL
      for (int i = 0; i < count; ++i) {
        const int j = k - i;
        if (i < j && j < count) sum ^= Triple::of(a[i] ^ a[j], b[i] ^ b[j], folded[i] ^ folded[j]);
      }
      const Vector middle = sum.mixed ^ sum.lower ^ sum.upper;
      product[k] = sum.lower ^ carried ^ pair_up<0>(pair_up<1>(last_middle, last_middle), middle);
      carried = sum.upper;
      last_middle = middle;
    }
    product[2 * count - 1] = carried ^ pair_up<1>(last_middle, Vector{});
  }

  static void multiply_vectors(const Vector* a, const Vector* b, Index count, Vector* product, Vector* work) {
    if (count == 4) return multiply_short<4>(a, b, product);
    if (count == 3) return multiply_short<3>(a, b, product);
    if (count == 5) return multiply_short<5>(a, b, product);
    if (count == 2) return multiply_short<2>(a, b, product);
    if (count == 1) return multiply_short<1>(a, b, product);
    const Index low = (count + 1) / 2;
    const Index high = count - low;
    Vector* const middle = work;
    for (Index i = 0; i < high; ++i) {
      product[i] = a[i] ^ a[low + i];
      product[low + i] = b[i] ^ b[low + i];
    }
    if (high < low) {
      product[high] = a[high];
      product[low + high] = b[high];
    }
    multiply_vectors(product, product + low, low, middle, work + 2 * low);
    multiply_vectors(a, b, low, product, work + 2 * low);
    multiply_vectors(a + low, b + low, high, product + 2 * low, work + 2 * low);
    for (Index i = 0; i < low; ++i) {
      const Vector inner = product[low + i] ^ product[2 * low + i];
      const Vector top = low + i < 2 * high ? product[3 * low + i] : Vector{};
      product[low + i] = inner ^ product[i] ^ middle[i];
      product[2 * low + i] = inner ^ top ^ middle[low + i];
    }
  }

  Index limbs_;
  Vector* left_;
  Vector* right_;
  Vector* products_;
  Vector* work_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
