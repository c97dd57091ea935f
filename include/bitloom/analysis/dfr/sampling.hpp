// Keys and errors. Checkpoints and recorded failures rely on every detail, which docs/failure-rates.md specifies.
#pragma once

#include <bitloom/analysis/dfr/shape.hpp>
#include <bitloom/kernels/team_tasks.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::dfr {

/// The high word of the product of the stream's item and `size`.
KOKKOS_FORCEINLINE_FUNCTION int random_position(Word stream, int counter, Limb size) {
  const Word item = random_word(stream, counter);
  return static_cast<int>(((item >> 32) * size + ((item & 0xffffffff) * size >> 32)) >> 32);
}

/// Whether the bit was clear before.
template <class Team>
KOKKOS_FORCEINLINE_FUNCTION bool claim_bit(Limb* bits, int position) {
  const Limb bit = Limb{1} << (position & 31);
  return (Team::set_bits(bits[position >> 5], bit) & bit) == 0;
}

/// Offers positions until claim(position) has accepted `weight`. A round offers only as many as are missing, so the
/// result is the first `weight` different ones, in whatever order the threads run.
template <class Team, class Claim>
KOKKOS_FORCEINLINE_FUNCTION void draw_positions(const Team& team, Word stream, int size, int weight,
                                                const Claim& claim) {
  for (int offered = 0, missing = weight; missing > 0;) {
    const int accepted =
        team.sum(missing, [&](int i) { return claim(random_position(stream, offered + i, size)) ? 1 : 0; });
    offered += missing;
    missing -= accepted;
  }
}

/// Which of a key's draws are its two blocks. A key without a filter takes the first two.
struct KeyDraws {
  int first = 0;
  int second = 1;
};

/// Adds a drawn block to `bits`, which are zero, and lists its ones from ones[listed] on, in no fixed order.
template <class Team>
KOKKOS_FORCEINLINE_FUNCTION void draw_block(const Team& team, const Shape& shape, Index key, int draw, int weight,
                                            Limb* bits, Limb* ones, Limb& listed) {
  const Word stream = random_word(random_word(shape.keys_stream, key), draw);
  draw_positions(team, stream, shape.block_size, weight, [&](int position) {
    if (!claim_bit<Team>(bits, position)) return false;
    ones[Team::add(listed, 1)] = position;
    return true;
  });
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::dfr
