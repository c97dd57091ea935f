// Inverses in GF(2)[x] / (x^size - 1), for any size and in constant time.
//
// Modulo x^odd - 1, where `odd` is the size's odd part, every unit has a^(2^k - 1) = 1 for k = phi(odd). Itoh and
// Tsujii's chain reaches a^(2^k - 2) with few products, since a power 2^j only moves coefficients. Newton's steps then
// double the modulus up to the size.
#pragma once

#include <bit>

#include <bitloom/algebra/polynomial_rows.hpp>
#include <bitloom/kernels/cyclic_product.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Coefficient i of the result is coefficient i `step` of the source. The first half lays eight rotations, `step`
/// apart, across the bits of a byte; the second then moves whole bytes.
struct LayOutBytes {
  Polynomials doubled;
  Polynomials bytes;
  Index words;
  Index offsets[8];

  KOKKOS_FUNCTION void operator()(Index item, Index word) const {
    using Lane = Wide<Word>;
    Lane rows[8];
    BITLOOM_UNROLL
    for (int k = 0; k < 8; ++k) rows[k] = load_shifted<Lane>(doubled[item] + (offsets[k] >> 6) + word, offsets[k] & 63);
    transpose_square<8>(rows);
    BITLOOM_UNROLL
    for (Index k = 0; k < 8; ++k) store(bytes[item] + k * words + word, rows[k]);
  }
};

struct GatherBytes {
  Polynomials bytes;
  Polynomials target;
  /// Where each byte of a lane comes from, after its first. Entry 8 is the step from word to word.
  std::uint32_t offsets[8 * widest_words];

  KOKKOS_FUNCTION void operator()(Index item, Index word) const {
    using Lane = Wide<Word>;
    const auto size = static_cast<std::uint32_t>(target.size);
    const auto row_bytes = static_cast<std::uint32_t>(8 * target.words());
    const auto first = static_cast<std::uint32_t>(static_cast<Word>(word) * offsets[8] % size);
    std::uint32_t places[sizeof(Lane)];
    for (unsigned b = 0; b < sizeof(Lane); ++b) {
      const std::uint32_t sum = first + offsets[b];
      const std::uint32_t position = sum - size < sum ? sum - size : sum;
      places[b] = position % 8 * row_bytes + position / 8;
    }
    Word* const words = target[item] + word;
    copy_bytes(reinterpret_cast<const Byte*>(bytes[item]), places, reinterpret_cast<Byte*>(words));
    if (word + width_of<Lane> > target.size >> 6)
      store(words, load<Lane>(words) & bits_inside<Lane>(target.size, word));
  }

  /// Apart, or the compiler would pick the places out of vectors one by one.
  [[gnu::noinline]] KOKKOS_FUNCTION static void copy_bytes(const Byte* source, const std::uint32_t* places, Byte* out) {
    BITLOOM_UNROLL
    for (unsigned b = 0; b < sizeof(Wide<Word>); ++b) out[b] = source[places[b]];
  }
};

struct SubtractOne {
  Polynomials target;
  KOKKOS_FUNCTION void operator()(Index item) const { target[item][0] ^= 1; }
};

/// Adds the parts of each polynomial that are the target's size apart.
struct ReduceLane {
  Polynomials source;
  Polynomials target;

  KOKKOS_FUNCTION void operator()(Index item, Index word) const {
    using Lane = Wide<Word>;
    Lane sum{};
    for (Index offset = word * word_bits; offset < source.size; offset += target.size) {
      sum ^= lane_at<Lane>(source[item], source.size, offset);
    }
    store(target[item] + word, sum & bits_inside<Lane>(target.size, word));
  }
};

constexpr Index totient(Index n) {
  Index result = n;
  for (Index p = 2; p * p <= n; ++p) {
    if (n % p == 0) result -= result / p;
    while (n % p == 0) n /= p;
  }
  return n > 1 ? result - result / n : result;
}

template <class Space>
class CyclicInverse {
 public:
  CyclicInverse(Arena& arena, Index capacity, Index size)
      : product(arena, size),
        base_(Polynomials::in(arena, capacity, size)),
        moved_(Polynomials::in(arena, capacity, size)),
        doubled_(Polynomials::in(arena, capacity, doubled_size(size))),
        bytes_(Polynomials::in(arena, capacity, (8 * Polynomials::words_of(size) - 1) * word_bits)) {}

  /// Where `a` has no inverse, `out` gets arbitrary bits.
  template <class Engine>
  void operator()(const Engine& engine, const Polynomials& a, const Polynomials& out) const {
    const Index odd = a.size >> lowest_one(a.size);
    const Polynomials base = base_.front(a.count).resized(odd);
    const Polynomials moved = moved_.front(a.count).resized(odd);
    const Polynomials power = out.resized(odd);
    clear_polynomials(engine, out);
    engine.each_lane(a.count, base.words(), ReduceLane{a, base});
    copy_polynomials(engine, base, power);
    // `power` is base^(2^ones - 1).
    const auto wanted = static_cast<Word>(totient(odd) - 1);
    for (int bit = static_cast<int>(std::bit_width(wanted)) - 2; bit >= 0; --bit) {
      square_repeatedly(engine, power, wanted >> (bit + 1), moved);
      product(engine, power, moved, power);
      if ((wanted >> bit & 1) == 0) continue;
      square_repeatedly(engine, power, 1, moved);
      product(engine, base, moved, power);
    }
    square_repeatedly(engine, power, 1, power);
    for (Index exact = odd; exact < a.size; exact *= 2) {
      product(engine, out, out, out);
      product(engine, a, out, out);
    }
  }

  /// Sets each of `defects` to zero if `inverses` holds a true inverse, and to a positive number if not.
  template <class Engine>
  void check(const Engine& engine, const Polynomials& a, const Polynomials& inverses, Word* defects) const {
    const Polynomials unit = moved_.front(a.count);
    product(engine, a, inverses, unit);
    engine.each(a.count, SubtractOne{unit});
    weigh(engine, unit, defects);
  }

  static Index spare_items(Index count) { return count + static_cast<Index>(std::bit_width(static_cast<Word>(count))); }

  /// Montgomery's trick, for units: three products each, and one inversion in all. `spare` has spare_items.
  template <class Engine>
  void together(const Engine& engine, const Polynomials& a, const Polynomials& out, const Polynomials& spare) const {
    if (a.count == 1) return (*this)(engine, a, out);
    const Index pairs = a.count / 2;
    const Index kept = a.count - pairs;
    const Polynomials lower = a.front(pairs);
    const Polynomials upper = a.items(kept, pairs);
    product(engine, lower, upper, spare.front(pairs));
    copy_polynomials(engine, a.items(pairs, kept - pairs), spare.items(pairs, kept - pairs));
    together(engine, spare.front(kept), out.front(kept), spare.items(kept, spare.count - kept));
    product(engine, lower, out, out.items(kept, pairs));
    product(engine, upper, out, out.front(pairs));
  }

  CyclicProduct<Space> product;

 private:
  /// out = a^(2^times), for an odd size. They may be the same.
  template <class Engine>
  void square_repeatedly(const Engine& engine, const Polynomials& a, Word times, const Polynomials& out) const {
    if (on_host<Space> && times <= 4) {
      for (Word done = 0; done < times; ++done) product(engine, done == 0 ? a : out, done == 0 ? a : out, out);
      return;
    }
    Index step = 1 % a.size;
    for (Index half = (a.size + 1) / 2; times != 0; times /= 2, half = half * half % a.size) {
      if (times % 2 == 1) step = step * half % a.size;
    }
    LayOutBytes lay_out{doubled_, bytes_, a.words(), {}};
    for (Index k = 0; k < 8; ++k) lay_out.offsets[k] = k * step % a.size;
    GatherBytes gather{bytes_, out, {}};
    const Index byte_step = 8 * step % a.size;
    Index offset = 0;
    for (std::uint32_t& entry : gather.offsets) {
      entry = static_cast<std::uint32_t>(offset);
      offset += offset + byte_step < a.size ? byte_step : byte_step - a.size;
    }
    engine.each_lane(a.count, 2 * a.words(), DoubleLane{a, doubled_});
    engine.each_lane(a.count, a.words(), lay_out);
    engine.each_lane(a.count, a.words(), gather);
  }

  Polynomials base_;
  Polynomials moved_;
  Polynomials doubled_;
  Polynomials bytes_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
