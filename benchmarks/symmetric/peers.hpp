// The same messages through OpenSSL and libsodium, one after another on one thread.
#pragma once

#include <memory>
#include <openssl/evp.h>
#include <sodium.h>
#include <string>

#include "support/loads.hpp"
#include "symmetric/load.hpp"

namespace bench {

/// Times one(message, digest) on each message, and checks it against our result.
template <class One>
void measure_peer(benchmark::State& state, Task task, Index count, const One& one) {
  Bytes first(task.length, filling);
  first.resize(task.length + digest_room);
  one(first.data(), &first[task.length]);
  first.resize(task.length + 16);
  check(state, first == SymmetricLoad<bitloom::detail::Host>::result_of_one(task));

  const Kokkos::View<std::uint8_t*, Kokkos::SharedHostPinnedSpace> messages("messages", count * task.length);
  Bytes digest(digest_room);
  for ([[maybe_unused]] auto iteration : state) {
    for (Index i = 0; i < count; ++i) one(messages.data() + i * task.length, digest.data());
  }
  set_rate<SymmetricLoad<bitloom::detail::Host>>(state, task, count);
}

/// The key is set once, and only the nonce for each message.
inline void measure_openssl(benchmark::State& state, const char* algorithm, Task task, Index count) {
  const Bytes key(32, filling);
  if (task.primitive == Primitive::sha512 || task.primitive == Primitive::sha3_256) {
    const std::unique_ptr<EVP_MD, decltype(&EVP_MD_free)> hash(EVP_MD_fetch(nullptr, algorithm, nullptr), EVP_MD_free);
    return measure_peer(state, task, count, [&](std::uint8_t* message, std::uint8_t* digest) {
      EVP_Digest(message, task.length, digest, nullptr, hash.get(), nullptr);
    });
  }
  Bytes iv(16, filling);
  if (task.primitive == Primitive::chacha20) std::fill_n(iv.begin(), 4, 0);  // the counter
  const std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> cipher(EVP_CIPHER_CTX_new(),
                                                                               EVP_CIPHER_CTX_free);
  EVP_CipherInit(cipher.get(), EVP_get_cipherbyname(algorithm), key.data(), iv.data(),
                 task.primitive == Primitive::aes128_cbc_decrypt ? 0 : 1);
  EVP_CIPHER_CTX_set_padding(cipher.get(), 0);
  measure_peer(state, task, count, [&](std::uint8_t* message, std::uint8_t* tag) {
    int length = 0;
    EVP_CipherInit_ex(cipher.get(), nullptr, nullptr, nullptr, iv.data(), -1);
    EVP_CipherUpdate(cipher.get(), message, &length, message, static_cast<int>(task.length));
    if (task.primitive != Primitive::chacha20_poly1305) return;
    EVP_CipherFinal_ex(cipher.get(), message, &length);
    EVP_CIPHER_CTX_ctrl(cipher.get(), EVP_CTRL_AEAD_GET_TAG, 16, tag);
  });
}

inline void measure_libsodium(benchmark::State& state, Task task, Index count) {
  const Bytes key(32, filling);
  check(state, sodium_init() >= 0);
  measure_peer(state, task, count, [&](std::uint8_t* message, std::uint8_t* digest) {
    if (task.primitive == Primitive::chacha20) {
      crypto_stream_chacha20_ietf_xor(message, message, task.length, key.data(), key.data());
    } else if (task.primitive == Primitive::chacha20_poly1305) {
      crypto_aead_chacha20poly1305_ietf_encrypt_detached(message, digest, nullptr, message, task.length, nullptr, 0,
                                                         nullptr, key.data(), key.data());
    } else {
      crypto_hash_sha512(digest, message, task.length);
    }
  });
}

inline void add_peers(const std::string& operation, const char* algorithm, const std::string& size, Task task,
                      Index count) {
  add(operation, "openssl", size, [=](benchmark::State& state) {
    measure_openssl(state, algorithm, task, count);
  })->Unit(benchmark::kMicrosecond);
  if (task.primitive < Primitive::chacha20 || task.primitive > Primitive::sha512) return;
  add(operation, "libsodium", size, [=](benchmark::State& state) {
    measure_libsodium(state, task, count);
  })->Unit(benchmark::kMicrosecond);
}

}  // namespace bench
