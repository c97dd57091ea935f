// The core that each space uses for AES, and its round keys.
#pragma once

#include <type_traits>

#include <bitloom/core/strings.hpp>
#include <bitloom/symmetric/aes_sliced.hpp>
#if defined(BITLOOM_BACKEND_SIMD) && defined(BITLOOM_HAS_AES) && !defined(BITLOOM_ON_DEVICE)
#include <bitloom/simd/aes.hpp>
#endif

namespace bitloom::inline BITLOOM_ISA::detail::aes {

#if defined(BITLOOM_BACKEND_SIMD) && defined(BITLOOM_HAS_AES) && !defined(BITLOOM_ON_DEVICE)
using HostCore = simd::AesInstructions;
#else
using HostCore = Sliced;
#endif

template <class Space>
using CoreFor = std::conditional_t<on_host<Space>, HostCore, Sliced>;

template <class Core>
inline constexpr int blocks_at_once = vectors_at_once * quads_in<typename Core::Vector>;

template <class Core>
using SharedSchedule = Schedule<Core::shared_slots>;

KOKKOS_INLINE_FUNCTION constexpr int rounds_for(Index key_bytes) { return static_cast<int>(key_bytes / 4 + 6); }

/// KeyExpansion (FIPS 197, section 5.2), into so many slots from `first_slot`.
template <class Core, int slots>
KOKKOS_FUNCTION void expand_key(const Byte* key, Index key_bytes, Schedule<slots>& schedule, int first_slot,
                                int copies) {
  const auto key_words = static_cast<int>(key_bytes / 4);
  Half words[4 * (most_rounds + 1)];
  for (int i = 0; i < key_words; ++i) std::memcpy(&words[i], key + Index{4} * i, 4);
  Half word = words[key_words - 1];
  Half round_constant = 1;
  for (int i = key_words, place = 0; i < 4 * (key_words + 7); ++i, place = place + 1 == key_words ? 0 : place + 1) {
    if (place == 0 || (key_words == 8 && place == 4)) word = Core::sub_word(word);
    if (place == 0) {
      word = (word >> 8 | word << 24) ^ round_constant;
      round_constant = round_constant << 1 ^ (round_constant >> 7) * modulus;
    }
    words[i] = word ^= words[i - key_words];
  }
  for (int round = 0; round <= rounds_for(key_bytes); ++round) {
    const Half* own = words + Index{4} * round;
    for (int k = 0; k < copies; ++k)
      store_direct(schedule.keys[round][first_slot + k], Quad{own[0], own[1], own[2], own[3]});
  }
}

/// Makes a schedule for each key, which all the blocks of a message share.
template <class Core>
struct ExpandKeys {
  Strings keys;
  Direction direction;
  SharedSchedule<Core>* schedules;

  KOKKOS_FUNCTION void operator()(Index first, Index end) const {
    for (Index i = first; i < end; ++i) {
      expand_key<Core>(keys.at(i), keys.length, schedules[i], 0, Core::shared_slots);
      Core::arrange(schedules[i], rounds_for(keys.length), direction);
    }
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::aes
