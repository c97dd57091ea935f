// The hashes L and K: the first 32 bytes of SHA3-384.
#pragma once

#include <bitloom/algebra/polynomial_rows.hpp>
#include <bitloom/bike/sampler.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::bike {

/// Runs a `Hash`, which has the bytes() and word(item, index) of each message, and take(item, index, word) for results.
template <class Hash>
struct Hash32 {
  Hash hash;

  template <class Lane>
  KOKKOS_FUNCTION void run(Index first, Index count) const {
    Sha3Lanes<Lane> sponge;
    finish(sponge, first, count);
  }

  template <class Lane>
  KOKKOS_FUNCTION void finish(Sha3Lanes<Lane>& sponge, Index first, Index count) const {
    const Hash own = hash;
    sponge.finish(own.bytes(), [=](int i, Index w) { return i < count ? own.word(first + i, w) : 0; });
    Word block[Sha3Lanes<Lane>::block_words][width_of<Lane>];
    sponge.squeeze(block);
    for (Index i = 0; i < count; ++i) {
      for (Index w = 0; w < secret_words; ++w) own.take(first + i, w, block[w][i]);
    }
    wipe_on_host(block);
  }
};

/// target = source + L(e0, e1), which both hides a message and recovers it.
struct MaskByError {
  Polynomials e0;
  Polynomials e1;
  ByteField source;
  ByteField target;

  KOKKOS_FUNCTION Index bytes() const { return 2 * ceil_div(e0.size, 8); }

  KOKKOS_FORCEINLINE_FUNCTION Word word(Index item, Index w) const {
    const Index past = 8 * w - bytes() / 2;
    if (past >= 0) return load_shifted<Word>(e1[item] + (past >> 3), 8 * (past & 7));
    return past <= -8 ? e0[item][w] : e0[item][w] | e1[item][0] << -8 * past;
  }

  KOKKOS_FUNCTION void take(Index item, Index w, Word mask) const {
    write_word(target[item], secret_bytes, w, read_word(source[item], secret_bytes, w) ^ mask);
  }
};

/// secret = K(the draw's seed, ciphertext).
struct HashSecret {
  const Draw* draws;
  ByteField ciphertexts;
  Byte* secrets;

  KOKKOS_FUNCTION Index bytes() const { return secret_bytes + ciphertexts.bytes; }

  KOKKOS_FORCEINLINE_FUNCTION Word word(Index item, Index w) const {
    return w < secret_words ? draws[item].seed[w] : read_word(ciphertexts[item], ciphertexts.bytes, w - secret_words);
  }

  KOKKOS_FUNCTION void take(Index item, Index w, Word result) const {
    write_word(secrets + item * secret_bytes, secret_bytes, w, result);
  }
};

/// Both hashes of an encapsulation. K needs L only for its last 32 bytes, so a lone item starts the two side by side.
struct HashTogether {
  MaskByError mask;
  HashSecret secret;

  template <class Engine>
  void operator()(const Engine& engine, Index count) const {
    if constexpr (on_host<typename Engine::Space>) {
      if (count == 1) return alone<Wide<Word, 2>>();
    }
    hash_items(engine, count, Hash32<MaskByError>{mask});
    hash_items(engine, count, Hash32<HashSecret>{secret});
  }

  template <class Pair>
  KOKKOS_FUNCTION void alone() const {
    Sha3Lanes<Pair> both;
    both.absorb_blocks(secret.bytes() - secret_bytes,
                       [own = *this](int i, Index w) { return i == 0 ? own.mask.word(0, w) : own.secret.word(0, w); });
    Sha3Lanes<LoneHashLane> rest;
    rest.continue_from(both, 0);
    Hash32<MaskByError>{mask}.finish(rest, 0, 1);
    rest.continue_from(both, 1);
    Hash32<HashSecret>{secret}.finish(rest, 0, 1);
  }
};

inline ByteField messages_in(Draw* draws) { return {reinterpret_cast<Byte*>(draws), secret_bytes, sizeof(Draw)}; }

/// The two parts of each ciphertext, and the whole.
struct CiphertextFields {
  CiphertextFields(const Shape& shape, Byte* start)
      : whole{start, shape.ciphertext_bytes(), shape.ciphertext_bytes()},
        c0{start, shape.block_bytes(), whole.bytes},
        c1{start + c0.bytes, secret_bytes, whole.bytes} {}

  ByteField whole;
  ByteField c0;
  ByteField c1;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::bike
