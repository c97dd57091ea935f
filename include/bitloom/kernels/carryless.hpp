// Products of polynomials of one word, in constant time, from integer multiplications.
#pragma once

#include <cstdint>
#include <string_view>

#include <bitloom/core/vector.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// A sum of such products. Of two integers with ones only in every fourth of 32 bits, the ordinary product has the
/// carry-less one in every fourth bit, since no column adds up to 16.
class CarrylessSum {
 public:
  KOKKOS_FORCEINLINE_FUNCTION void add(Word a, Word b) {
    add_halves(lower_, a, b);
    add_halves(upper_, a >> 32, b >> 32);
    add_halves(mixed_, a ^ a >> 32, b ^ b >> 32);
  }

  KOKKOS_FUNCTION Word lower_word() const { return gather(lower_) ^ middle() << 32; }
  KOKKOS_FUNCTION Word upper_word() const { return gather(upper_) ^ middle() >> 32; }

 private:
  static constexpr Word fourth_bits = 0x1111111111111111;

  KOKKOS_FORCEINLINE_FUNCTION static void add_halves(Word (&sums)[4], Word a, Word b) {
    const auto part = [](Word x, int i) { return static_cast<std::uint32_t>(x & fourth_bits << i); };
    BITLOOM_UNROLL
    for (int i = 0; i < 4; ++i) {
      BITLOOM_UNROLL
      for (int j = 0; j < 4; ++j) sums[(i + j) % 4] ^= Word{part(a, i)} * part(b, j);
    }
  }

  KOKKOS_FUNCTION static Word gather(const Word (&sums)[4]) {
    Word product = 0;
    for (int i = 0; i < 4; ++i) product |= sums[i] & fourth_bits << i;
    return product;
  }

  KOKKOS_FUNCTION Word middle() const { return gather(lower_) ^ gather(upper_) ^ gather(mixed_); }

  Word lower_[4] = {};
  Word upper_[4] = {};
  Word mixed_[4] = {};
};

/// In the shape of the SIMD back end's carry-less instructions.
struct PortableCarryless {
  static constexpr std::string_view name = "Karatsuba on integer products";
  using Vector = VectorOf<Word, 2>::type;

  static Vector lower_product(Vector a, Vector b) { return multiply(a[0], b[0]); }
  static Vector upper_product(Vector a, Vector b) { return multiply(a[1], b[1]); }

  [[gnu::noinline]] static Vector multiply(Word a, Word b) {
    CarrylessSum product;
    product.add(a, b);
    return Vector{product.lower_word(), product.upper_word()};
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
