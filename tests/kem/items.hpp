// The keys, ciphertexts and secrets of any KEM, as plain bytes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include <bitloom/symmetric/seeded_random.hpp>
#include <bitloom/symmetric/sha256.hpp>

#include "support/bits.hpp"
#include "support/items.hpp"

namespace bitloom::test {

/// One type for every generator, so that each call is compiled once.
using Source = std::function<void(std::span<std::uint8_t>)>;

/// The bytes of one item, or of a batch's items one after another.
struct Keys {
  Bytes public_key;
  Bytes secret_key;
};

struct Sent {
  Bytes ciphertext;
  Bytes secret;
};

inline void append(Keys& all, const Keys& more) {
  append(all.public_key, more.public_key);
  append(all.secret_key, more.secret_key);
}

inline void append(Sent& all, const Sent& more) {
  append(all.ciphertext, more.ciphertext);
  append(all.secret, more.secret);
}

inline Verdict same(const Keys& actual, const Keys& expected) {
  return {same("public keys", actual.public_key, expected.public_key).complaint +
          same("secret keys", actual.secret_key, expected.secret_key).complaint};
}

inline Verdict same(const Sent& actual, const Sent& expected) {
  return {same("ciphertexts", actual.ciphertext, expected.ciphertext).complaint +
          same("secrets", actual.secret, expected.secret).complaint};
}

inline std::string hex_digest(const Sha256& hash) {
  const Sha256::Digest digest = hash.digest();
  return hex({digest.begin(), digest.end()});
}

namespace reference {

inline void flip(Bytes& bits, Index position) { bits[position / 8] ^= 1U << position % 8; }

/// The generator of one item, in a batch that is given SeededRandom(seed).
inline Source item_source(std::string_view label, std::uint64_t seed, Index item) {
  Bytes input(label.begin(), label.end());
  append(input, drawn_from(SeededRandom(seed), 32));
  for (int byte = 0; byte < 8; ++byte) input.push_back(static_cast<std::uint8_t>(item >> 8 * byte));
  return SeededRandom(input);
}

}  // namespace reference
}  // namespace bitloom::test
