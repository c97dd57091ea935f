// The extendable-output function SHAKE256 of FIPS 202.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <bitloom/core/errors.hpp>
#include <bitloom/core/secret.hpp>
#include <bitloom/symmetric/keccak.hpp>

namespace bitloom::inline BITLOOM_ISA {

/// Absorb the input, then squeeze the output, each in as many pieces as suits. It runs on the calling thread and
/// needs no Kokkos. A copy carries on independently, and the state is wiped on destruction.
class Shake256 {
 public:
  /// Appends to the input. Throws Error once squeezing has begun.
  Shake256& absorb(std::span<const std::uint8_t> bytes) {
    if (squeezing_) throw Error("SHAKE256 cannot absorb after it has been squeezed");
    while (!bytes.empty()) {
      const std::size_t count = step_within(bytes.size());
      if (count == sizeof(Word)) {
        state_[position_ / sizeof(Word)] ^= read_lane(bytes.data());
      } else {
        add_byte(position_, bytes.front());
      }
      bytes = bytes.subspan(count);
      position_ += count;
      if (position_ == rate) next_block();
    }
    return *this;
  }

  Shake256& absorb(std::string_view text) {
    return absorb(std::span(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
  }

  /// Fills `bytes` with the next part of the output.
  void squeeze(std::span<std::uint8_t> bytes) {
    if (!squeezing_) finish_input();
    while (!bytes.empty()) {
      if (position_ == rate) next_block();
      const std::size_t count = step_within(bytes.size());
      const Word lane = state_[position_ / sizeof(Word)];
      if (count == sizeof(Word)) {
        write_lane(lane, bytes.data());
      } else {
        bytes.front() = static_cast<std::uint8_t>(lane >> position_ % sizeof(Word) * 8);
      }
      bytes = bytes.subspan(count);
      position_ += count;
    }
  }

 private:
  static constexpr std::size_t rate = 136;

  static Word read_lane(const std::uint8_t* bytes) {
    Word lane = 0;
    for (std::size_t i = 0; i < sizeof(Word); ++i) lane |= Word{bytes[i]} << 8 * i;
    return lane;
  }

  static void write_lane(Word lane, std::uint8_t* bytes) {
    for (std::size_t i = 0; i < sizeof(Word); ++i) bytes[i] = static_cast<std::uint8_t>(lane >> 8 * i);
  }

  /// The bytes to move next: a whole lane where one starts and fits, else one.
  std::size_t step_within(std::size_t available) const {
    return position_ % sizeof(Word) == 0 && available >= sizeof(Word) ? sizeof(Word) : 1;
  }

  void add_byte(std::size_t position, Word byte) {
    state_[position / sizeof(Word)] ^= byte << position % sizeof(Word) * 8;
  }

  void next_block() {
    detail::keccak::permute<Word>(state_);
    position_ = 0;
  }

  /// SHAKE's suffix 1111, then the padding 10*1 (sections 6.2 and 5.1).
  void finish_input() {
    add_byte(position_, 0x1f);
    add_byte(rate - 1, 0x80);
    next_block();
    squeezing_ = true;
  }

  detail::Secret<detail::keccak::State<Word>> state_;
  std::size_t position_ = 0;
  bool squeezing_ = false;
};

}  // namespace bitloom::inline BITLOOM_ISA
