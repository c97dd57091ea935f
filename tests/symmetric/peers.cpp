// Seeded batches against OpenSSL and libsodium, over lengths and alignments.
#include <memory>
#include <openssl/evp.h>
#include <sodium.h>

#include "symmetric/hash_calls.hpp"

namespace bitloom::test::peers_test {
namespace {

Bytes by_openssl(const std::string& name, bool encrypting, const Bytes& key, const Bytes& iv, Bytes text) {
  const std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> state(EVP_CIPHER_CTX_new(),
                                                                              EVP_CIPHER_CTX_free);
  int length = 0;
  REQUIRE(EVP_CipherInit(state.get(), EVP_get_cipherbyname(name.c_str()), key.data(), iv.data(), encrypting ? 1 : 0) ==
          1);
  EVP_CIPHER_CTX_set_padding(state.get(), 0);
  if (!text.empty()) EVP_CipherUpdate(state.get(), text.data(), &length, text.data(), static_cast<int>(text.size()));
  REQUIRE(length == std::ssize(text));
  return text;
}

/// Joins peer(key, nonce, message, index) over the messages.
template <class Peer>
Bytes for_each_message(const CipherInput& input, Arrangement how, const Peer& peer) {
  Bytes all;
  for (Index i = 0; i < input.texts.count(); ++i) {
    const Index key_bytes = std::ssize(input.keys) / input.texts.count();
    const Index nonce_bytes = std::ssize(input.nonces) / input.texts.count();
    append(all, peer(slice(input.keys, how.one_key ? 0 : i * key_bytes, key_bytes),
                     slice(input.nonces, i * nonce_bytes, nonce_bytes), input.texts[i], i));
  }
  return all;
}

TEST_CASE_TEMPLATE("AES agrees with OpenSSL", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  const std::pair<AesMode, std::string> modes[] = {{AesMode::ctr, "CTR"},
                                                   {AesMode::ecb_encrypt, "ECB"},
                                                   {AesMode::ecb_decrypt, "ECB"},
                                                   {AesMode::cbc_encrypt, "CBC"},
                                                   {AesMode::cbc_decrypt, "CBC"}};
  for (const Index bits : {128, 192, 256}) {
    for (const auto& named : modes) {
      const AesMode mode = named.first;
      for (const Indices& lengths : length_sets(mode == AesMode::ctr ? 1 : 16)) {
        const std::string name = "AES-" + std::to_string(bits) + "-" + named.second;
        INFO(name, ", mode ", static_cast<int>(mode), ", ", lengths.size(), " messages");
        CipherInput input = random_input(lengths, bits / 8, 16);
        // Counters that are about to carry through 4, 8 and all 16 bytes.
        for (Index i = 0; i < std::ssize(lengths); ++i) {
          const Index run = i % 4 == 3 ? 0 : (4 << i % 4) - 1;
          std::fill_n(&input.nonces[16 * i + 15 - run], run, 0xff);
        }
        for_each_arrangement(context, [&]<class Where>(Where* /*where*/, Arrangement how) {
          const bool encrypting = mode != AesMode::ecb_decrypt && mode != AesMode::cbc_decrypt;
          const Bytes expected =
              for_each_message(input, how, [&](const Bytes& key, const Bytes& iv, const Bytes& text, Index /*i*/) {
                return by_openssl(name, encrypting, key, iv, text);
              });
          const CipherOutput output = run_aes<Where>(context, bits, mode, input, how);
          CHECK(output.statuses.all_ok());
          CHECK(same("bytes", output.bytes, expected));
        });
      }
    }
  }
}

TEST_CASE_TEMPLATE("ChaCha20 agrees with OpenSSL", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for (const Indices& lengths : length_sets(1)) {
    CAPTURE(lengths.size());
    const CipherInput input = random_input(lengths, 32, 12);
    for_each_arrangement(context, [&]<class Where>(Where* /*where*/, Arrangement how) {
      const Bytes expected =
          for_each_message(input, how, [](const Bytes& key, const Bytes& nonce, const Bytes& text, Index /*i*/) {
            Bytes iv = from_hex("f7ffff7f");
            append(iv, nonce);
            return by_openssl("ChaCha20", true, key, iv, text);
          });
      CHECK(same("bytes", run_chacha<Where>(context, input, how, 0x7ffffff7).bytes, expected));
    });
  }
}

TEST_CASE_TEMPLATE("ChaCha20-Poly1305 agrees with libsodium", Space, BITLOOM_TEST_SPACES) {
  REQUIRE(sodium_init() >= 0);
  Context<Space> context;
  for (const Indices& lengths : length_sets(1)) {
    CAPTURE(lengths.size());
    const CipherInput input = random_input(lengths, 32, 12);
    const Texts associated(Indices(lengths.rbegin(), lengths.rend()), 2);
    for_each_arrangement(context, [&]<class Where>(Where* /*where*/, Arrangement how) {
      Bytes expected_tags(16 * lengths.size());
      CipherInput sealed = input;
      sealed.texts.bytes = for_each_message(input, how, [&](const Bytes& key, const Bytes& nonce, Bytes text, Index i) {
        const Bytes data = associated[i];
        text.reserve(1);  // libsodium takes no null pointer
        crypto_aead_chacha20poly1305_ietf_encrypt_detached(text.data(), &expected_tags[16 * i], nullptr, text.data(),
                                                           text.size(), data.data(), data.size(), nullptr, nonce.data(),
                                                           key.data());
        return text;
      });
      Bytes tags;
      CHECK(same("bytes", run_sealed<Where>(context, false, input, associated, tags, how).bytes, sealed.texts.bytes));
      CHECK(same("tags", tags, expected_tags));
      const CipherOutput opened = run_sealed<Where>(context, true, sealed, associated, expected_tags, how);
      CHECK(opened.statuses.all_ok());
      CHECK(same("opened", opened.bytes, input.texts.bytes));
    });
  }
}

TEST_CASE("Poly1305 agrees with libsodium on the largest limbs") {
  const Bytes key(32, 0xff);
  for (Index blocks = 1; blocks < 70; ++blocks) {
    const Bytes message(16 * blocks, 0xff);
    Word expected[2];
    crypto_onetimeauth_poly1305(reinterpret_cast<std::uint8_t*>(expected), message.data(), message.size(), key.data());
    Word tag[2];
    detail::poly1305::finish(
        detail::poly1305::absorb({}, detail::poly1305::point_of(key.data()), message.data(), 16 * blocks), key.data(),
        tag);
    CHECK(std::equal(tag, tag + 2, expected));
  }
}

TEST_CASE_TEMPLATE("hashes agree with OpenSSL", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> state(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  for (const std::string name : {"SHA512", "SHA3-224", "SHA3-256", "SHA3-384", "SHA3-512", "SHAKE128", "SHAKE256"}) {
    for (Indices lengths : length_sets(1)) {
      INFO(name, ", ", lengths.size(), " messages");
      for (Index& length : lengths) length %= 20000;
      const Texts texts(lengths, 5);
      Bytes expected;
      Index item = 0;
      for (const Index length : output_lengths(name, texts.count())) {
        const Bytes message = texts[item++];
        Bytes digest(length + 1);
        REQUIRE(EVP_DigestInit(state.get(), EVP_get_digestbyname(name.c_str())) == 1);
        EVP_DigestUpdate(state.get(), message.data(), message.size());
        name.starts_with("SHAKE") ? EVP_DigestFinalXOF(state.get(), digest.data(), length)
                                  : EVP_DigestFinal(state.get(), digest.data(), nullptr);
        append(expected, slice(digest, 0, length));
      }
      for_each_arrangement(context, [&]<class Where>(Where* /*where*/, Arrangement how) {
        if (how.in_place) CHECK(same("digests", run_hash<Where>(context, name, texts, how.misalignment), expected));
      });
    }
  }
}

}  // namespace
}  // namespace bitloom::test::peers_test
