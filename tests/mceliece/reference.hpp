// The simple parts of the standard, a bit at a time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <set>
#include <span>
#include <string_view>

#include <bitloom/symmetric.hpp>

#include "mceliece/facts.hpp"
#include "support/bytes.hpp"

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

inline Verdict same(std::string_view what, const Bytes& actual, const Bytes& expected) {
  if (actual == expected) return {};
  const auto first = std::mismatch(actual.begin(), actual.end(), expected.begin(), expected.end()).first;
  return {std::string(what) + ": " + std::to_string(actual.size()) + " bytes differ from the expected " +
          std::to_string(expected.size()) + " at byte " + std::to_string(first - actual.begin())};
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

/// The positions of an error, in the order drawn.
inline Indices fixed_weight(const Facts& set, const Source& random) {
  const Index q = Index{1} << set.m;
  while (true) {
    const Bytes bytes = drawn_from(random, (set.n == q ? 2 : 4) * set.t);
    Indices positions;
    for (std::size_t i = 0; i < bytes.size() && std::ssize(positions) < set.t; i += 2) {
      const Index position = (bytes[i] + 256 * bytes[i + 1]) % q;
      if (position < set.n) positions.push_back(position);
    }
    if (std::ssize(std::set(positions.begin(), positions.end())) == set.t) return positions;
  }
}

inline Bytes encode(const Facts& set, const Bytes& public_key, const Indices& positions) {
  Bytes ciphertext(set.ciphertext_bytes());
  for (const Index position : positions) {
    const Index col = position - set.rows();
    for (Index row = 0; row < set.rows(); ++row) {
      const bool one =
          col < 0 ? row == position : (public_key[row * set.key_row_bytes() + col / 8] >> col % 8 & 1) != 0;
      if (one) flip(ciphertext, row);
    }
  }
  return ciphertext;
}

inline Sent hashed(std::uint8_t tag, std::span<const std::uint8_t> error, const Bytes& ciphertext) {
  return {ciphertext, squeezed(Shake256().absorb(Bytes{tag}).absorb(error).absorb(ciphertext), 32)};
}

/// A ciphertext with the secret of its implicit rejection.
inline Sent rejected(const Facts& set, const Keys& keys, const Bytes& ciphertext) {
  return hashed(0, std::span(keys.secret_key).last(set.n / 8), ciphertext);
}

/// The ciphertext of an error of weight t, with its secret.
inline Sent accepted(const Facts& set, const Keys& keys, const Indices& positions) {
  Bytes error(set.n / 8);
  for (const Index position : positions) flip(error, position);
  return hashed(1, error, encode(set, keys.public_key, positions));
}

/// The generator of one item, in a batch that is given SeededRandom(seed).
inline Source item_source(std::string_view label, std::uint64_t seed, Index item) {
  Bytes input(label.begin(), label.end());
  append(input, drawn_from(SeededRandom(seed), 32));
  for (int byte = 0; byte < 8; ++byte) input.push_back(static_cast<std::uint8_t>(item >> 8 * byte));
  return SeededRandom(input);
}

}  // namespace reference
}  // namespace bitloom::test
