// The generator behind NIST's known-answer files for post-quantum schemes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include <bitloom/core/errors.hpp>
#include <bitloom/core/secret.hpp>
#include <bitloom/symmetric/aes_keys.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// A RandomSource for known answers only: the CTR_DRBG of SP 800-90A with AES-256, without a derivation function and
/// never reseeded. Each call is one request, so splitting or merging calls changes the bytes.
class KnownAnswerRandom {
 public:
  static constexpr std::size_t seed_bytes = 48;

  /// Throws ArgumentError unless the seed has 48 bytes.
  explicit KnownAnswerRandom(std::span<const std::uint8_t> seed) {
    if (seed.size() != seed_bytes) {
      throw ArgumentError("the known-answer generator needs a seed of 48 bytes, not " + std::to_string(seed.size()));
    }
    set_key(SecretBytes<key_bytes>().data());
    update(seed);
  }

  void operator()(std::span<std::uint8_t> bytes) {
    fill(bytes);
    update({});
  }

 private:
  static constexpr std::size_t key_bytes = 32;

  using Core = aes::Sliced;

  void set_key(const Byte* key) {
    aes::ExpandKeys<Core>{Strings::shared({key, key_bytes}), aes::Direction::encrypt, &schedule_}(0, 1);
  }

  /// The next key and counter are the next three blocks, plus `addend`.
  void update(std::span<const std::uint8_t> addend) {
    SecretBytes<seed_bytes> next;
    fill(next);
    for (std::size_t i = 0; i < addend.size(); ++i) next[i] ^= addend[i];
    set_key(next.data());
    std::copy(next.begin() + key_bytes, next.end(), counter_.begin());
  }

  /// Uses up a value of the counter for each block that is begun.
  void fill(std::span<std::uint8_t> bytes) {
    SecretBytes<sizeof(Core::Planes)> blocks;
    Core::Planes state;
    while (!bytes.empty()) {
      const std::size_t count = std::min(bytes.size(), blocks.size());
      for (std::size_t first = 0; first < count; first += counter_.size()) {
        increment_counter();
        std::copy(counter_.begin(), counter_.end(), blocks.begin() + first);
      }
      std::memcpy(state, blocks.data(), sizeof state);
      Core::encrypt(state, schedule_, aes::rounds_for(key_bytes));
      std::memcpy(bytes.data(), state, count);
      bytes = bytes.subspan(count);
    }
    wipe(state, sizeof state);
  }

  /// Big-endian, and through every byte however far the carry goes.
  void increment_counter() {
    unsigned carry = 1;
    for (std::size_t i = counter_.size(); i-- > 0; carry >>= 8) {
      carry += counter_[i];
      counter_[i] = static_cast<std::uint8_t>(carry);
    }
  }

  Secret<aes::SharedSchedule<Core>> schedule_;
  SecretBytes<aes::block_bytes> counter_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
