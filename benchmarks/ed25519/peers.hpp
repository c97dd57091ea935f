// One operation at a time through libsodium and OpenSSL, each checked against ours.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <openssl/evp.h>
#include <sodium.h>

#include "ed25519/load.hpp"
#include "support/harness.hpp"

namespace bench {

struct PeerExample {
  using Key = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;

  PeerExample() {
    seed.fill(7);
    crypto_sign_seed_keypair(public_key.data(), secret_key.data(), seed.data());
    crypto_sign_detached(signature.data(), nullptr, message.data(), message.size(), secret_key.data());
    crypto_sign_ed25519_sk_to_curve25519(scalar.data(), secret_key.data());
  }

  bitloom::KeyPair<Ed::parameters> ours() const { return Ed::keys_from(Ed::PrivateKey(seed)); }

  template <class Item>
  bool gave(const Item& item) const {
    return std::equal(item.bytes().begin(), item.bytes().end(), result.begin());
  }

  template <class Item>
  bool gave(const std::optional<Item>& item) const {
    return item && gave(*item);
  }

  /// Whether `result` is what we give.
  bool agrees(Operation operation) const {
    switch (operation) {
      case Operation::keygen:
        return gave(ours().public_key);
      case Operation::sign:
        return gave(Ed::sign(ours().secret_key, message));
      case Operation::add_scalar:
      case Operation::add_scalar_public:
        return gave(Ed::add_scalar(ours().public_key, Ed::Scalar(seed)));
      case Operation::exchange:
        return gave(Ed::exchange(ours().secret_key, ours().public_key));
      case Operation::x25519:
        return gave(Montgomery::exchange(Montgomery::SecretKey(scalar), Montgomery::PublicKey(public_key)));
      default:
        return Ed::verify(ours().public_key, message, Ed::Signature(signature));
    }
  }

  /// libsodium has no add-scalar or exchange, so these are its calls that make them up. Returns whether they succeeded.
  bool by_libsodium(Operation operation) {
    std::array<std::uint8_t, 64> other{};
    switch (operation) {
      case Operation::keygen:
        return crypto_sign_seed_keypair(result.data(), other.data(), seed.data()) == 0;
      case Operation::sign:
        return crypto_sign_detached(result.data(), nullptr, message.data(), message.size(), secret_key.data()) == 0;
      case Operation::add_scalar:
        crypto_hash_sha512(other.data(), secret_key.data(), 64);
        crypto_core_ed25519_scalar_add(other.data(), scalar.data(), seed.data());
        return crypto_scalarmult_ed25519_base_noclamp(result.data(), other.data()) == 0;
      case Operation::add_scalar_public:
        return crypto_scalarmult_ed25519_base_noclamp(other.data(), seed.data()) == 0 &&
               crypto_core_ed25519_add(result.data(), public_key.data(), other.data()) == 0;
      case Operation::exchange:
        return crypto_sign_ed25519_pk_to_curve25519(other.data(), public_key.data()) == 0 &&
               crypto_scalarmult(result.data(), scalar.data(), other.data()) == 0;
      case Operation::x25519:
        return crypto_scalarmult(result.data(), scalar.data(), public_key.data()) == 0;
      default:
        return crypto_sign_verify_detached(signature.data(), message.data(), message.size(), public_key.data()) == 0;
    }
  }

  /// Signs or verifies.
  bool by_openssl(Operation operation, EVP_PKEY* key, EVP_MD_CTX* state) {
    std::size_t length = result.size();
    if (operation == Operation::sign) {
      return EVP_DigestSignInit(state, nullptr, nullptr, nullptr, key) == 1 &&
             EVP_DigestSign(state, result.data(), &length, message.data(), message.size()) == 1;
    }
    return EVP_DigestVerifyInit(state, nullptr, nullptr, nullptr, key) == 1 &&
           EVP_DigestVerify(state, signature.data(), length, message.data(), message.size()) == 1;
  }

  std::array<std::uint8_t, 32> seed{};
  std::array<std::uint8_t, 32> public_key{};
  std::array<std::uint8_t, 32> scalar{};
  std::array<std::uint8_t, 64> secret_key{};
  std::array<std::uint8_t, 64> signature{};
  std::array<std::uint8_t, message_bytes> message{};
  std::array<std::uint8_t, 64> result{};
};

inline void add_peers(const char* name, Operation operation) {
  const auto add_peer = [=](const char* who, auto body) {
    add(name, who, "1", [=](benchmark::State& state) {
      check(state, sodium_init() >= 0);
      PeerExample example;
      const PeerExample::Key key(EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, example.seed.data(), 32),
                                 EVP_PKEY_free);
      const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> signer(EVP_MD_CTX_new(), EVP_MD_CTX_free);
      bool succeeded = true;
      for ([[maybe_unused]] auto iteration : state) succeeded = body(example, key.get(), signer.get()) && succeeded;
      check(state, succeeded && example.agrees(operation));
      state.SetItemsProcessed(state.iterations());
    })->Unit(benchmark::kMicrosecond);
  };
  add_peer("libsodium", [=](PeerExample& example, EVP_PKEY* /*key*/, EVP_MD_CTX* /*state*/) {
    return example.by_libsodium(operation);
  });
  if (operation != Operation::sign && operation != Operation::verify) return;
  add_peer("openssl", [=](PeerExample& example, EVP_PKEY* key, EVP_MD_CTX* state) {
    return example.by_openssl(operation, key, state);
  });
}

}  // namespace bench
