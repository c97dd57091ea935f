// The simple parts of the standard, a bit at a time.
#pragma once

#include <cstdint>
#include <set>
#include <span>

#include "kem/items.hpp"
#include "mceliece/facts.hpp"

namespace bitloom::test::reference {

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

}  // namespace bitloom::test::reference
