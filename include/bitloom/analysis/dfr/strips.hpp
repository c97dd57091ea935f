// How a team cuts up a string of bits, and reads it from any bit on. A thread treats one strip of lanes at a time.
#pragma once

#include <bitloom/core/bytes.hpp>
#include <bitloom/kernels/team_tasks.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::dfr {

/// shifted(bits, offset) is the lane that starts at any bit. at_address(copied, address_of(offset, ...)) is the same,
/// given the copies.
template <bool alone>
struct Strips;

/// A host thread loads vectors from any byte. With a copy of a string for each shift within a byte, it needs no shifts.
template <>
struct Strips<true> {
  using Lane = Wide<Limb>;
  static constexpr int lanes = 2;
  static constexpr int copies = 8;

  KOKKOS_FORCEINLINE_FUNCTION static Lane shifted(const Limb* bits, Limb offset) {
    const Byte* const bytes = reinterpret_cast<const Byte*>(bits) + offset / 8;
    return load<Lane>(bytes) >> offset % 8 | load<Lane>(bytes + 1) << (8 - offset % 8);
  }

  KOKKOS_FORCEINLINE_FUNCTION static Limb address_of(Limb offset, int copy_limbs) {
    return offset % 8 * 4 * copy_limbs + offset / 8;
  }

  KOKKOS_FORCEINLINE_FUNCTION static Lane at_address(const Limb* copied, Limb address) {
    return load<Lane>(reinterpret_cast<const Byte*>(copied) + address);
  }
};

/// A device thread shifts two limbs in one instruction, and neighbouring lanes share a load. An odd number of lanes
/// puts the threads of a warp in different banks of shared memory.
template <>
struct Strips<false> {
  using Lane = Limb;
  static constexpr int lanes = 5;
  static constexpr int copies = 1;

  KOKKOS_FORCEINLINE_FUNCTION static Lane shifted(const Limb* bits, Limb offset) {
    const Limb* const limbs = bits + offset / limb_bits;
    return static_cast<Limb>((Word{limbs[1]} << limb_bits | limbs[0]) >> offset % limb_bits);
  }

  KOKKOS_FORCEINLINE_FUNCTION static Limb address_of(Limb offset, int /*copy_limbs*/) { return offset; }

  KOKKOS_FORCEINLINE_FUNCTION static Lane at_address(const Limb* copied, Limb address) {
    return shifted(copied, address);
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::dfr
