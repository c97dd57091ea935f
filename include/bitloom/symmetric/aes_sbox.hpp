// The S-box of AES as a circuit: into the tower field, invert, and back through the affine map.
#pragma once

#include <bit>

#include <bitloom/symmetric/tower_field.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::aes {

/// x^8 + x^4 + x^3 + x + 1 (FIPS 197, section 4.2).
inline constexpr unsigned modulus = 0x11b;

/// A polynomial's value at `point` in the tower field. At a root of the modulus, this is an isomorphism of fields.
constexpr unsigned evaluated(unsigned polynomial, unsigned point) {
  unsigned value = 0;
  for (unsigned power = 1; polynomial != 0; polynomial >>= 1) {
    if (polynomial % 2 == 1) value ^= power;
    power = tower::product(power, point, 8);
  }
  return value;
}

/// The linear part of the affine map of section 5.1.1.
constexpr unsigned affine_part(unsigned byte) {
  const unsigned spread = byte ^ byte << 1 ^ byte << 2 ^ byte << 3 ^ byte << 4;
  return (spread ^ spread >> 8) & 0xff;
}

struct BasisChange {
  tower::LinearMap into_tower;
  /// The way back, and then affine_part.
  tower::LinearMap out_of_tower;
  /// The inverses of those two.
  tower::LinearMap undo_into_tower;
  tower::LinearMap undo_out_of_tower;

  constexpr int terms() const { return std::popcount(into_tower) + std::popcount(out_of_tower); }
};

constexpr BasisChange basis_change_for(unsigned root) {
  unsigned images[256] = {};
  unsigned preimages[256] = {};
  unsigned before_affine[256] = {};
  for (unsigned byte = 1; byte < 256; ++byte) {
    const unsigned rest = byte & (byte - 1);
    images[byte] = rest == 0 ? evaluated(byte, root) : images[rest] ^ images[byte ^ rest];
    preimages[images[byte]] = byte;
    before_affine[affine_part(byte)] = byte;
  }
  return {tower::map_of(8, [&](unsigned x) { return images[x]; }),
          tower::map_of(8, [&](unsigned x) { return affine_part(preimages[x]); }),
          tower::map_of(8, [&](unsigned x) { return preimages[x]; }),
          tower::map_of(8, [&](unsigned x) { return images[before_affine[x]]; })};
}

/// Any of the eight roots would do. They are each other's squares, and differ in the gates that they cost.
constexpr BasisChange cheapest_basis_change() {
  unsigned root = 16;  // the smaller elements form a subfield
  while (evaluated(modulus, root) != 0) ++root;
  BasisChange best = basis_change_for(root);
  for (int k = 1; k < 8; ++k) {
    root = tower::product(root, root, 8);
    const BasisChange other = basis_change_for(root);
    if (other.terms() < best.terms()) best = other;
  }
  return best;
}

inline constexpr BasisChange basis_change = cheapest_basis_change();
inline constexpr tower::LinearMap into_tower = basis_change.into_tower;
inline constexpr tower::LinearMap out_of_tower = basis_change.out_of_tower;
inline constexpr tower::LinearMap undo_into_tower = basis_change.undo_into_tower;
inline constexpr tower::LinearMap undo_out_of_tower = basis_change.undo_out_of_tower;

template <int Bits, class Lane>
KOKKOS_FORCEINLINE_FUNCTION tower::Sliced<Lane, Bits> read_planes(const Lane* planes) {
  if constexpr (Bits == 1) {
    return {*planes};
  } else {
    return {read_planes<Bits / 2>(planes), read_planes<Bits / 2>(planes + Bits / 2)};
  }
}

/// Adds `Constant` on the way.
template <unsigned Constant, class Lane, int Bits>
KOKKOS_FORCEINLINE_FUNCTION void write_planes(const tower::Sliced<Lane, Bits>& value, Lane* planes) {
  if constexpr (Bits == 1) {
    *planes = Constant % 2 == 1 ? ~value.bit : value.bit;
  } else {
    write_planes<Constant>(value.low, planes);
    write_planes<(Constant >> Bits / 2)>(value.high, planes + Bits / 2);
  }
}

/// SubBytes (section 5.1.1), where plane b has bit b of each byte.
template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION void sub_bytes(Lane (&planes)[8]) {
  const tower::Sliced<Lane, 8> inverse = tower::inverted(tower::mapped<into_tower, 8>(read_planes<8>(planes)));
  write_planes<0x63>(tower::mapped<out_of_tower, 8>(inverse), planes);
}

/// InvSubBytes (section 5.3.2).
template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION void inverse_sub_bytes(Lane (&planes)[8]) {
  write_planes<0x63>(read_planes<8>(planes), planes);
  const tower::Sliced<Lane, 8> inverse = tower::inverted(tower::mapped<undo_out_of_tower, 8>(read_planes<8>(planes)));
  write_planes<0>(tower::mapped<undo_into_tower, 8>(inverse), planes);
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::aes
