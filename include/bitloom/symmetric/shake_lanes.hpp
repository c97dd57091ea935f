// SHAKE256 or SHA3-384 of several messages of one length at once, a word at a time, for host and device code.
#pragma once

#include <type_traits>

#include <bitloom/core/secret.hpp>
#include <bitloom/core/vector.hpp>
#include <bitloom/symmetric/keccak.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Each word of `Lane` belongs to another message.
template <class Lane, int rate_words, Word suffix>
class SpongeLanes {
 public:
  static constexpr int messages = width_of<Lane>;
  static constexpr int block_words = rate_words;

  /// Absorbs `bytes` bytes of each message. word_at(message, index) gives them, and zeros past their end.
  template <class WordAt>
  KOKKOS_FUNCTION SpongeLanes(Index bytes, const WordAt& word_at) {
    const Index last = bytes / 8;
    for (Index first = 0; first <= last; first += block_words) {
      if (first > 0) keccak::permute(state_);
      Word block[block_words][messages] = {};
      for (int message = 0; message < messages; ++message) {
        for (Index w = first; w < first + block_words && 8 * w < bytes; ++w)
          block[w - first][message] = word_at(message, w);
        if (last < first + block_words) {
          block[last - first][message] ^= suffix << bytes % 8 * 8;
          block[block_words - 1][message] ^= Word{1} << 63;
        }
      }
      BITLOOM_UNROLL
      for (int w = 0; w < block_words; ++w) state_[w] ^= load<Lane>(block[w]);
    }
  }

  SpongeLanes(const SpongeLanes&) = delete;
  SpongeLanes& operator=(const SpongeLanes&) = delete;
  KOKKOS_FUNCTION ~SpongeLanes() { wipe_on_host(state_); }

  /// The next block of each output.
  KOKKOS_FUNCTION void squeeze(Word (&block)[block_words][messages]) {
    keccak::permute(state_);
    BITLOOM_UNROLL
    for (int w = 0; w < block_words; ++w) store(block[w], state_[w]);
  }

 private:
  keccak::State<Lane> state_{};
};

template <class Lane>
using ShakeLanes = SpongeLanes<Lane, 17, 0x1f>;

template <class Lane>
using Sha3Lanes = SpongeLanes<Lane, 13, 0x06>;

/// What a thread of `Space` hashes side by side.
template <class Space>
using HashLane = std::conditional_t<on_host<Space>, Wide<Word>, Word>;

}  // namespace bitloom::inline BITLOOM_ISA::detail
