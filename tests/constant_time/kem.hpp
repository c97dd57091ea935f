// The calls that every KEM has, on marked secrets.
#pragma once

#include "constant_time/secrets.hpp"
// The library comes second.
#include <algorithm>
#include <memory>

#include <bitloom/kem/calls.hpp>

namespace bitloom::test {

template <class Calls>
void check_single_calls(const Bytes& public_key, const Bytes& secret_key, SecretRandom& random) {
  using Parameters = typename Calls::parameters;
  const SecretKey<Parameters> key(secret_key);
  const auto prepared = Calls::prepare(key);
  const auto sent = Calls::encapsulate(PublicKey<Parameters>(public_key), random);
  publish(sent.ciphertext.bytes());
  require_secret(sent.secret.bytes());
  Bytes ciphertext(sent.ciphertext.bytes().begin(), sent.ciphertext.bytes().end());
  for (const bool genuine : {true, false}) {
    const Ciphertext<Parameters> received(ciphertext);
    for (const auto& secret : {Calls::decapsulate(key, received), Calls::decapsulate(prepared, received)}) {
      require_secret(secret.bytes());
      require((secret == sent.secret) == genuine, "only the genuine ciphertext gives the secret");
    }
    ciphertext.front() ^= 1;
  }
}

template <class Item>
detail::Port port_of(Bytes& items) {
  return {items.data(), Item::size};
}

inline detail::BatchSeed secret_seed(SecretRandom& random) {
  detail::BatchSeed seed{};
  seed.draw("any label with 24 bytes.", random);
  return seed;
}

template <class Parameters>
void check_key_piece(Index count, SecretRandom& random) {
  Bytes public_keys(count * PublicKey<Parameters>::size);
  Bytes secret_keys(count * SecretKey<Parameters>::size);
  run_piece(detail::KemCore<Parameters>::keygen_job(secret_seed(random), port_of<PublicKey<Parameters>>(public_keys),
                                                    port_of<SecretKey<Parameters>>(secret_keys)),
            count);
  require_secret(public_keys);
}

/// `public_key` is what a resident one holds.
template <class Parameters>
void check_session_pieces(const Stack& public_key, const Bytes& secret_key, SecretRandom& random) {
  using Core = detail::KemCore<Parameters>;
  constexpr Index ciphertext_bytes = Ciphertext<Parameters>::size;
  constexpr Index secret_bytes = SharedSecret<Parameters>::size;
  // More than the widest vector holds.
  constexpr Index count = 9;
  Bytes ciphertexts(count * ciphertext_bytes);
  Bytes sent(count * secret_bytes);
  const detail::Port ciphertext_port = port_of<Ciphertext<Parameters>>(ciphertexts);
  run_piece(Core::encapsulation_job(secret_seed(random), public_key, ciphertext_port,
                                    port_of<SharedSecret<Parameters>>(sent)),
            count);
  publish(ciphertexts);
  publish(sent);

  // The first two are tampered with, one at each end. Some sets have a padding bit there.
  ciphertexts.front() ^= 1;
  ciphertexts[2 * ciphertext_bytes - 1] ^= 0x80;
  const auto prepared = std::make_unique<typename Core::Prepared>();
  Core::prepare(secret_key.data(), *prepared);
  Bytes received(sent.size());
  run_piece(Core::decapsulation_job(prepared.get(), ciphertext_port, port_of<SharedSecret<Parameters>>(received)),
            count);
  publish(received);
  for (Index i = 0; i < count; ++i) {
    const bool agree =
        std::equal(&sent[i * secret_bytes], &sent[i * secret_bytes] + secret_bytes, &received[i * secret_bytes]);
    require(agree == (i >= 2), "only a batch's genuine ciphertexts give their secrets");
  }
}

}  // namespace bitloom::test
