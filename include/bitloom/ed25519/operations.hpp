// The operations of Ed25519 and X25519, each on a group of items.
#pragma once

#include <bitloom/core/statuses.hpp>
#include <bitloom/ed25519/multiples.hpp>
#include <bitloom/symmetric/sha512_lanes.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::curve {

inline constexpr Index number_bytes = 32;
/// An Ed25519 secret key is the scalar, the prefix of the nonces, and the public key.
inline constexpr Index prefix_at = 32;
inline constexpr Index public_key_at = 64;
inline constexpr Index signing_key_bytes = 96;

template <class Lane>
using LaneGroup = Group<width_of<Lane>>;

template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION LaneWords<Lane, 8> joined(const Bits256<Lane>& a, const Bits256<Lane>& b = {}) {
  return {{a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3]}};
}

template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION Bits256<Lane> half_of(const LaneWords<Lane, 8>& whole, int first) {
  return {{whole[first], whole[first + 1], whole[first + 2], whole[first + 3]}};
}

template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION Bits256<Lane> masked(const Bits256<Lane>& a, Lane mask) {
  return {{a[0] & mask, a[1] & mask, a[2] & mask, a[3] & mask}};
}

/// Gives `reason` to the items outside the mask `passed`, which thereby becomes public. There may be no statuses.
template <class Lane>
KOKKOS_INLINE_FUNCTION void judge(const LaneGroup<Lane>& group, const Strings& statuses, Lane passed,
                                  ItemStatus reason) {
  for (int k = 0; k < group.count && statuses.length != 0; ++k) {
    if (declassify<Word>(item_of(passed, k)) == 0) *statuses.at(group.items[k]) = static_cast<Byte>(reason);
  }
}

/// Works out the public key, so that a secret key can never hold another one.
struct KeyWriter {
  Strings public_keys;
  Strings secret_keys;
  const Table* base;

  template <class Lane>
  KOKKOS_FUNCTION void write(const LaneGroup<Lane>& group, const Bits256<Lane>& scalar,
                             const Bits256<Lane>& prefix) const {
    const Bits256<Lane> code = encode(fixed_multiple<FormOf<Lane>>(*base, Scalars<Lane>::reduce(scalar)));
    spread(group, joined(scalar, prefix), secret_keys);
    spread(group, code, secret_keys, public_key_at);
    spread(group, code, public_keys);
  }
};

/// From private keys of 32 bytes (RFC 8032, section 5.1.5), or from the 64 that hashing one gives.
struct DeriveKeys {
  Strings sources;
  KeyWriter keys;

  template <class Lane>
  KOKKOS_FUNCTION void run(const LaneGroup<Lane>& group) const {
    if (sources.length == number_bytes) {
      const auto hash = sha512::hash<Lane>(joined(gather<Lane, 4>(group, sources)), 4, {});
      keys.write<Lane>(group, clamped(half_of(hash, 0)), half_of(hash, 4));
    } else {
      keys.write<Lane>(group, gather<Lane, 4>(group, sources), gather<Lane, 4>(group, sources, prefix_at));
    }
  }
};

/// RFC 8032, section 5.1.6.
struct Sign {
  Strings secret_keys;
  Strings messages;
  Strings signatures;
  const Table* base;

  template <class Lane>
  KOKKOS_FUNCTION void run(const LaneGroup<Lane>& group) const {
    const LaneMessages<Lane> texts(group, messages);
    const auto r =
        Scalars<Lane>::reduce(sha512::hash(joined(gather<Lane, 4>(group, secret_keys, prefix_at)), 4, texts));
    const auto commitment = encode(fixed_multiple<FormOf<Lane>>(*base, r));
    const auto h = Scalars<Lane>::reduce(
        sha512::hash(joined(commitment, gather<Lane, 4>(group, secret_keys, public_key_at)), 8, texts));
    spread(group, joined(commitment, Scalars<Lane>::multiply_add(h, gather<Lane, 4>(group, secret_keys), r)),
           signatures);
  }
};

template <class Form>
KOKKOS_FUNCTION Decoded<Form> decode_negative(Bits256<typename Form::Lane> code) {
  code[3] ^= bit_of(63);
  return decode<Form>(code);
}

/// Section 5.1.7 without the cofactor, and refusing what libsodium refuses.
struct Verify {
  Strings public_keys;
  Strings messages;
  Strings signatures;
  Strings statuses;
  const Table* base;
  /// If not null, the table of the negative of the one public key, which is usable.
  const Table* key;

  template <class Lane>
  KOKKOS_FUNCTION void run(const LaneGroup<Lane>& group) const {
    using Form = FormOf<Lane>;
    const auto code = gather<Lane, 4>(group, public_keys);
    const auto commitment = gather<Lane, 4>(group, signatures);
    const auto given = gather<Lane, 4>(group, signatures, number_bytes);
    const auto s = Scalars<Lane>::reduce(given);
    const auto h = Scalars<Lane>::reduce(sha512::hash<Lane>(joined(commitment, code), 8, {group, messages}));
    Decoded<Form> part{{}, ~Lane{}};
    if (key == nullptr) part = decode_negative<Form>(code);
    const Point<Form> sum = fixed_multiple<Form>(*base, s) +
                            (key == nullptr ? public_multiple(part.point, h) : fixed_multiple<Form>(*key, h));
    judge(group, statuses, mask_if_same(s, given) & mask_if_same(encode(sum), commitment) & ~mask_if_small_order(sum),
          ItemStatus::bad_signature);
    judge(group, statuses, part.usable, ItemStatus::bad_key);
  }
};

/// What a scalar adds: all but its top bit.
template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION Bits256<Lane> summand_of(Bits256<Lane> scalar) {
  scalar[3] &= low_bits(63);
  return scalar;
}

struct AddToSecretKeys {
  Strings secret_keys;
  Strings scalars;
  KeyWriter sums;

  template <class Lane>
  KOKKOS_FUNCTION void run(const LaneGroup<Lane>& group) const {
    const auto scalar = gather<Lane, 4>(group, scalars);
    // With the old prefix, both keys would sign a message under one nonce, and that reveals them.
    const auto hash = sha512::hash<Lane>(joined(gather<Lane, 4>(group, secret_keys, prefix_at), scalar), 8, {});
    sums.write<Lane>(group, Scalars<Lane>::add(gather<Lane, 4>(group, secret_keys), summand_of(scalar)),
                     half_of(hash, 0));
  }
};

struct AddToPublicKeys {
  Strings public_keys;
  Strings scalars;
  Strings sums;
  Strings statuses;
  const Table* base;

  template <class Lane>
  KOKKOS_FUNCTION void run(const LaneGroup<Lane>& group) const {
    using Form = FormOf<Lane>;
    const auto code = gather<Lane, 4>(group, public_keys);
    const Decoded<Form> key = decode<Form>(code);
    auto sum = encode(key.point +
                      fixed_multiple<Form>(*base, Scalars<Lane>::reduce(summand_of(gather<Lane, 4>(group, scalars)))));
    // A bad key stays as it is, so that working in place loses nothing.
    for (int w = 0; w < 4; ++w) sum[w] = choose(key.usable, sum[w], code[w]);
    spread(group, sum, sums);
    judge(group, statuses, key.usable, ItemStatus::bad_key);
  }
};

/// The exchange between Ed25519 keys. A derived scalar is not in clamped form, and clamping would change it.
struct ExchangeSigningKeys {
  Strings secret_keys;
  Strings peers;
  Strings secrets;
  Strings statuses;

  template <class Lane>
  KOKKOS_FUNCTION void run(const LaneGroup<Lane>& group) const {
    const auto peer = decode<FormOf<Lane>>(gather<Lane, 4>(group, peers));
    const auto k = Scalars<Lane>::multiple_of_eight(Scalars<Lane>::reduce(gather<Lane, 4>(group, secret_keys)));
    const auto secret = masked(ladder(montgomery_u(peer.point), k), peer.usable);
    spread(group, secret, secrets);
    judge(group, statuses, ~mask_if_same(secret, {}), ItemStatus::bad_key);
  }
};

/// X25519 of the base point, by way of the table.
struct DeriveX25519Keys {
  Strings secret_keys;
  Strings public_keys;
  const Table* base;

  template <class Lane>
  KOKKOS_FUNCTION void run(const LaneGroup<Lane>& group) const {
    const auto k = Scalars<Lane>::reduce(clamped(gather<Lane, 4>(group, secret_keys)));
    spread(group, number_of(montgomery_u(fixed_multiple<FormOf<Lane>>(*base, k))), public_keys);
  }
};

/// RFC 7748, section 6.1.
struct ExchangeX25519Keys {
  Strings secret_keys;
  Strings peers;
  Strings secrets;
  Strings statuses;

  template <class Lane>
  KOKKOS_FUNCTION void run(const LaneGroup<Lane>& group) const {
    const auto secret =
        ladder(element_of<FormOf<Lane>>(gather<Lane, 4>(group, peers)), clamped(gather<Lane, 4>(group, secret_keys)));
    spread(group, secret, secrets);
    judge(group, statuses, ~mask_if_same(secret, {}), ItemStatus::bad_key);
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::curve
