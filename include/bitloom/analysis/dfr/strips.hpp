// How a team cuts up a string of bits, and reads it from any bit on. A thread treats one strip of lanes at a time.
#pragma once

#include <bitloom/core/bytes.hpp>
#include <bitloom/kernels/team_tasks.hpp>

// Offsets are small, and 64 bits would cost a device twice the work.
// NOLINTBEGIN(bugprone-implicit-widening-of-multiplication-result)
namespace bitloom::inline BITLOOM_ISA::detail::dfr {

inline constexpr int listed_at_once = 256;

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

  /// Calls take(limb, lane) for each lane of the sum of the windows that start at the offsets and are `limbs` long.
  /// Those with the same shift within a byte are added first, into `spare`, which halves the loads.
  template <class Take>
  KOKKOS_FUNCTION static void sum_by_shifts(const Limb* bits, const Limb* offsets, int count, int limbs, Limb* spare,
                                            const Take& take) {
    constexpr int lane = width_of<Lane, Limb>;
    const int stride = limbs + lane;
    Limb addresses[8][listed_at_once];
    int counts[8] = {};
    for (int i = 0; i < count; ++i) addresses[offsets[i] % 8][counts[offsets[i] % 8]++] = offsets[i] / 8;
    for (int shift = 0; shift < 8; ++shift) {
      const Limb* const first = addresses[shift];
      const Limb* const end = first + counts[shift];
      Limb* const target = spare + shift * stride;
      for (int limb = 0; limb < limbs; limb += lanes * lane) {
        Lane sums[lanes] = {};
        for (const Limb* address = first; address != end; ++address) {
          for (int k = 0; k < lanes; ++k) sums[k] ^= at_address(bits + limb + k * lane, *address);
        }
        for (int k = 0; k < lanes; ++k) store(target + limb + k * lane, sums[k]);
      }
      Limb beyond = 0;
      for (const Limb* address = first; address != end; ++address)
        beyond ^= reinterpret_cast<const Byte*>(bits + limbs)[*address];
      target[limbs] = beyond;
    }
    for (int limb = 0; limb < limbs; limb += lane) {
      Lane sum = load<Lane>(spare + limb);
      BITLOOM_UNROLL
      for (int shift = 1; shift < 8; ++shift) sum ^= shifted(spare + shift * stride + limb, shift);
      take(limb, sum);
    }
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
// NOLINTEND(bugprone-implicit-widening-of-multiplication-result)
