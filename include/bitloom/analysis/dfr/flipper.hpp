// The state of one trial, and the passes of a bit-flipping decoder over it, in variable time.
//
// Counters are bitsliced sums of rotations of the syndrome. Flips are few, so they are listed, and each adds one
// rotation of the key to the syndrome. Either rotation is a window into a string that is stored twice over.
#pragma once

#include <cstdint>

#include <bitloom/algebra/rotations.hpp>
#include <bitloom/analysis/dfr/sampling.hpp>
#include <bitloom/analysis/dfr/strips.hpp>
#include <bitloom/bike/decoder.hpp>

// Offsets are small, and 64 bits would cost a device twice the work.
// NOLINTBEGIN(bugprone-implicit-widening-of-multiplication-result)
namespace bitloom::inline BITLOOM_ISA::detail::dfr {

using bike::gray_gap;

/// Where a trial's arrays start in its team's memory, in limbs. Two blocks of an array are `block` apart.
template <bool alone>
struct Layout {
  using Lane = typename Strips<alone>::Lane;
  static constexpr int lane = width_of<Lane, Limb>;
  static constexpr int strip = Strips<alone>::lanes * lane;

  KOKKOS_FORCEINLINE_FUNCTION explicit Layout(const Shape& shape)
      : strips((shape.block_size - 1) / (strip * limb_bits) + 1), weight(shape.weight()) {}

  int strips;
  int weight;
  int block = strips * strip;
  /// A window may touch one limb past its end.
  int doubled = 2 * block + lane;

  int rotations = 0;
  int keys = rotations + Strips<alone>::copies * doubled;
  /// The error plus the estimate.
  int residual = keys + 2 * doubled;
  int flips = residual + 2 * block;
  /// The syndrome has zeros on both sides.
  int padded = flips + 2 * block;
  int syndrome = padded + strip;
  int black = syndrome + block + strip + lane;
  int gray = black + 2 * block;
  /// The bits of a block's last strip that are inside it.
  int edge = gray + 2 * block;
  int list = edge + strip;
  int ones = list + listed_at_once;
  int addresses = ones + weight;
  int listed = addresses + weight;
  int end = listed + 1;
};

enum class Pass : std::uint8_t {
  plain,
  /// Also marks the flipped positions black, and those that nearly flipped gray.
  marking,
  /// Only black positions may flip.
  black,
  gray,
};

template <class Team>
class Flipper {
  using Strip = Strips<Team::alone>;
  using Places = Layout<Team::alone>;
  using Lane = typename Strip::Lane;
  using Tally = Counters<8, Lane>;
  static constexpr int lanes = Strip::lanes;
  static constexpr int lane = Places::lane;
  static constexpr int strip = Places::strip;

 public:
  KOKKOS_FORCEINLINE_FUNCTION Flipper(const Team& threads, const Shape& numbers, Limb* limbs)
      : team(threads), shape(numbers), at(numbers), memory(limbs) {
    team.for_each(strip, [&](int i) {
      const int inside = shape.block_size - (at.block - strip + i) * limb_bits;
      memory[at.edge + i] = static_cast<Limb>(low_bits(inside));
    });
  }

  KOKKOS_FORCEINLINE_FUNCTION void draw_key(Index key, KeyDraws draws) {
    Limb* const ones = memory + at.ones;
    clear(at.keys, at.residual);
    once(team, [&] { memory[at.listed] = 0; });
    for (int block = 0; block < 2; ++block) {
      draw_block(team, shape, key, block == 0 ? draws.first : draws.second, shape.block_weight(block),
                 memory + at.keys + block * at.doubled, ones, memory[at.listed]);
    }
    team.for_each(shape.weight(), [&](int i) {
      claim_bit<Team>(memory + at.keys + (i < shape.first_weight ? 0 : at.doubled), ones[i] + shape.block_size);
      memory[at.addresses + i] = Strip::address_of(ones[i], at.doubled);
    });
  }

  /// Starts from a zero estimate.
  KOKKOS_FORCEINLINE_FUNCTION void draw_error(Index trial) {
    const int size = shape.block_size;
    const int gap = at.block * limb_bits - size;
    clear(at.residual, at.black);
    draw_positions(team, random_word(shape.errors_stream, trial), 2 * size, shape.errors, [&](int position) {
      return claim_bit<Team>(memory + at.flips, position < size ? position : position + gap);
    });
    apply_flips();
  }

  /// Flips where the counter reaches its block's threshold. Returns whether any did.
  KOKKOS_FORCEINLINE_FUNCTION bool run_pass(Pass pass, int first_threshold, int second_threshold) {
    if (!rotations_are_current_) lay_out_rotations();
    team.for_each(2 * at.strips, [&](int index) {
      const bool second = index >= at.strips;
      const int own = second ? index - at.strips : index;
      Tally tallies[lanes] = {};
      count_checks(memory + at.rotations + own * strip, memory + at.addresses + (second ? shape.first_weight : 0),
                   second ? shape.second_weight : shape.first_weight, tallies);
      BITLOOM_UNROLL
      for (int k = 0; k < lanes; ++k) {
        const Lane inside = own == at.strips - 1 ? load<Lane>(memory + at.edge + k * lane) : ~Lane{};
        choose_flips(pass, tallies[k], second ? second_threshold : first_threshold, inside,
                     memory + index * strip + k * lane);
      }
    });
    return apply_flips();
  }

  KOKKOS_FUNCTION int syndrome_weight() const { return syndrome_weight_; }
  KOKKOS_FORCEINLINE_FUNCTION bool failed() const { return weigh(memory + at.residual, 2 * at.block) != 0; }

  KOKKOS_FORCEINLINE_FUNCTION void clear(int first, int end) const {
    Limb* const limbs = memory + first;
    team.for_each(end - first, [=](int i) { limbs[i] = 0; });
  }

  Team team;
  Shape shape;
  Places at;
  Limb* memory;

 private:
  KOKKOS_FORCEINLINE_FUNCTION int weigh(const Limb* limbs, int count) const {
    return team.sum(count, [=](int i) { return Kokkos::Experimental::popcount_builtin(limbs[i]); });
  }

  KOKKOS_FORCEINLINE_FUNCTION void lay_out_rotations() {
    const Limb* const padded = memory + at.padded;
    Limb* const rotations = memory + at.rotations;
    const int block = at.block;
    const int doubled = at.doubled;
    const int wrap = strip * limb_bits - shape.block_size;
    team.for_each(2 * block / lane, [=](int index) {
      const int limb = index * lane;
      const int wrapped = limb * limb_bits + wrap;
      Lane bits = limb < block ? load<Lane>(padded + strip + limb) : Lane{};
      if (wrapped > 0) bits |= Strip::shifted(padded, wrapped);
      store(rotations + limb, bits);
    });
    if constexpr (Strip::copies > 1) {
      team.for_each(2 * block / lane, [=](int index) {
        const Lane own = load<Lane>(rotations + index * lane);
        const Lane next = load<Lane>(rotations + index * lane + 1);
        BITLOOM_UNROLL
        for (int copy = 1; copy < Strip::copies; ++copy) {
          store(rotations + copy * doubled + index * lane, own >> copy | next << (limb_bits - copy));
        }
      });
    }
    rotations_are_current_ = true;
  }

  KOKKOS_FORCEINLINE_FUNCTION static void count_checks(const Limb* rotations, const Limb* addresses, int left,
                                                       Tally (&tallies)[lanes]) {
    BITLOOM_UNROLL_BY(1)
    for (; left >= Tally::at_once; left -= Tally::at_once, addresses += Tally::at_once) {
      BITLOOM_UNROLL
      for (int k = 0; k < lanes; ++k) {
        tallies[k].add([&](int i) { return Strip::at_address(rotations + k * lane, addresses[i]); });
      }
    }
    Lane rest[Tally::at_once][lanes] = {};
    BITLOOM_UNROLL
    for (int i = 0; i < Tally::at_once - 1; ++i) {
      if (i >= left) continue;
      BITLOOM_UNROLL
      for (int k = 0; k < lanes; ++k) rest[i][k] = Strip::at_address(rotations + k * lane, addresses[i]);
    }
    BITLOOM_UNROLL
    for (int k = 0; k < lanes; ++k) tallies[k].add([&](int i) { return rest[i][k]; });
  }

  /// `origin` is where this lane would be in an array at the start of the memory.
  KOKKOS_FORCEINLINE_FUNCTION void choose_flips(Pass pass, const Tally& tally, int threshold, Lane inside,
                                                Limb* origin) const {
    Lane flips = tally.at_least(threshold) & inside;
    if (pass == Pass::marking) {
      store(origin + at.black, flips);
      store(origin + at.gray, tally.at_least(threshold > gray_gap ? threshold - gray_gap : 0) & inside & ~flips);
    } else if (pass != Pass::plain) {
      flips &= load<Lane>(origin + (pass == Pass::black ? at.black : at.gray));
    }
    store(origin + at.flips, flips);
  }

  /// Moves the flips into the residual, and into the syndrome. Returns whether there were any.
  KOKKOS_FORCEINLINE_FUNCTION bool apply_flips() {
    constexpr int room = listed_at_once;
    for (int listed = room + 1; listed > room;) {
      listed = list_flips();
      if (listed == 0) return false;
      add_columns(listed < room ? listed : room);
    }
    syndrome_weight_ = weigh(memory + at.syndrome, at.block);
    rotations_are_current_ = false;
    return true;
  }

  /// Takes as many flips as the list has room for, and lists where the column of each starts in the doubled keys.
  /// Returns their number, or more than the room if some are left.
  KOKKOS_FORCEINLINE_FUNCTION int list_flips() const {
    Limb* const flips = memory + at.flips;
    Limb* const residual = memory + at.residual;
    Limb* const list = memory + at.list;
    Limb& listed = memory[at.listed];
    const int second_origin = (at.doubled + at.block) * limb_bits;
    once(team, [&] { listed = 0; });
    return team.sum(2 * at.strips, [&](int index) {
      const int origin = shape.block_size + (index < at.strips ? 0 : second_origin);
      // Most limbs are zero, and a branch on each would often be mispredicted.
      Limb occupied = 0;
      for (int i = 0; i < strip; ++i) occupied |= static_cast<Limb>(flips[index * strip + i] != 0) << i;
      int found = 0;
      while (occupied != 0) {
        const int limb = index * strip + Kokkos::Experimental::countr_zero_builtin(occupied);
        const Limb bits = flips[limb];
        const Limb rest = bits & (bits - 1);
        const Limb slot = Team::add(listed, 1);
        ++found;
        if (slot >= listed_at_once) break;
        list[slot] = origin - limb * limb_bits - Kokkos::Experimental::countr_zero_builtin(bits);
        flips[limb] = rest;
        residual[limb] ^= bits ^ rest;
        occupied &= occupied - static_cast<Limb>(rest == 0);
      }
      return found;
    });
  }

  KOKKOS_FORCEINLINE_FUNCTION void add_columns(int count) const {
    const Limb* const list = memory + at.list;
    const Limb* const keys = memory + at.keys;
    const auto add_to_syndrome = [syndrome = memory + at.syndrome, edge = memory + at.edge,
                                  last_strip = at.block - strip](int limb, Lane sum) {
      if (limb >= last_strip) sum &= load<Lane>(edge + limb - last_strip);
      store(syndrome + limb, load<Lane>(syndrome + limb) ^ sum);
    };
    if constexpr (Team::alone) {
      // Sorting pays only for many long columns. The rotations are out of date anyway, so their memory is spare.
      if (at.strips >= 4 && count >= 24)
        return Strip::sum_by_shifts(keys, list, count, at.block, memory + at.rotations, add_to_syndrome);
    }
    team.for_each(at.strips, [&](int index) {
      Lane sums[lanes] = {};
      BITLOOM_UNROLL_BY(4)
      for (int i = 0; i < count; ++i) {
        BITLOOM_UNROLL
        for (int k = 0; k < lanes; ++k) sums[k] ^= Strip::shifted(keys + index * strip + k * lane, list[i]);
      }
      BITLOOM_UNROLL
      for (int k = 0; k < lanes; ++k) add_to_syndrome(index * strip + k * lane, sums[k]);
    });
  }

  int syndrome_weight_ = 0;
  bool rotations_are_current_ = false;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::dfr
// NOLINTEND(bugprone-implicit-widening-of-multiplication-result)
