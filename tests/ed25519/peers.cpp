// Seeded batches against libsodium and OpenSSL.
#include <memory>
#include <numeric>
#include <openssl/evp.h>
#include <sodium.h>

#include "ed25519/calls.hpp"

namespace bitloom::test::peers_test {
namespace {

constexpr Index count = 260;

Bytes signed_by_openssl(const Bytes& private_key, Bytes message) {
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(
      EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, private_key.data(), 32), EVP_PKEY_free);
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> state(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  Bytes signature(64);
  std::size_t length = 64;
  message.reserve(1);
  REQUIRE(EVP_DigestSignInit(state.get(), nullptr, nullptr, nullptr, key.get()) == 1);
  REQUIRE(EVP_DigestSign(state.get(), signature.data(), &length, message.data(), message.size()) == 1);
  return signature;
}

TEST_CASE_TEMPLATE("Ed25519 agrees with libsodium and OpenSSL", Space, BITLOOM_TEST_SPACES) {
  using Scheme = Ed25519<Space>;
  REQUIRE(sodium_init() >= 0);
  Context<Space> context;
  Indices lengths(count);
  std::iota(lengths.begin(), lengths.end(), 0);
  const Texts texts(lengths, 1);
  const Placed<Space> messages(texts.bytes, 5);
  const Bytes private_keys = drawn_from(SeededRandom(2), 32 * count);
  const Bytes scalars = drawn_from(SeededRandom(3), 32 * count);
  const auto peer = Ed::generate_keys(SeededRandom(4));

  auto keys = key_batch(context, private_keys);
  Batch<Ed::Signature, Space> signatures(context, count);
  Batch<Ed::PublicKey, Space> sums(context, count);
  Batch<Ed::SharedSecret, Space> fresh(context, count);
  Batch<Ed::SharedSecret, Space> derived(context, count);
  Scheme::sign(context, keys.secret_keys, messages.messages(texts.offsets), signatures);
  CHECK(Scheme::exchange(context, keys.secret_keys, peer.public_key, fresh).all_ok());
  Scheme::add_scalar(context, keys.secret_keys, batch_of<Ed::Scalar>(context, scalars), sums, keys.secret_keys);
  CHECK(Scheme::exchange(context, keys.secret_keys, peer.public_key, derived).all_ok());

  for (Index i = 0; i < count; ++i) {
    CAPTURE(i);
    Bytes public_key(32);
    Bytes secret_key(64);
    crypto_sign_seed_keypair(public_key.data(), secret_key.data(), &private_keys[32 * i]);
    CHECK(bytes_of(keys.public_keys.get(i)) == public_key);
    CHECK(bytes_of(signatures.get(i)) == signed_by_openssl(slice(private_keys, 32 * i, 32), texts[i]));

    Bytes point(32);
    Bytes u(32);
    Bytes result(32);
    crypto_sign_ed25519_sk_to_curve25519(point.data(), secret_key.data());
    REQUIRE(crypto_sign_ed25519_pk_to_curve25519(u.data(), peer.public_key.bytes().data()) == 0);
    REQUIRE(crypto_scalarmult(result.data(), point.data(), u.data()) == 0);
    CHECK(bytes_of(fresh.get(i)) == result);

    crypto_scalarmult_ed25519_base_noclamp(point.data(), &scalars[32 * i]);
    crypto_core_ed25519_add(result.data(), public_key.data(), point.data());
    CHECK(bytes_of(sums.get(i)) == result);
    const Ed::SecretKey child = keys.secret_keys.get(i);
    CHECK(crypto_sign_verify_detached(Ed::sign(child, u).bytes().data(), u.data(), 32, result.data()) == 0);
    REQUIRE(crypto_scalarmult_ed25519_noclamp(point.data(), child.bytes().data(), peer.public_key.bytes().data()) == 0);
    REQUIRE(crypto_sign_ed25519_pk_to_curve25519(result.data(), point.data()) == 0);
    CHECK(bytes_of(derived.get(i)) == result);
  }
}

/// A signature whose key and R each have a point of small order added. With `bare`, R is that point alone.
void sign_with_torsion(const Bytes& in_key, const Bytes& in_r, bool bare, SeededRandom& random, Bytes& keys,
                       Bytes& signatures) {
  const auto scalar = [](Bytes wide) {
    crypto_core_ed25519_scalar_reduce(wide.data(), Bytes(wide).data());
    return slice(wide, 0, 32);
  };
  const auto point = [](const Bytes& k, const Bytes& torsion) {
    Bytes multiple(32);
    Bytes sum = torsion;
    if (crypto_scalarmult_ed25519_base_noclamp(multiple.data(), k.data()) == 0)
      crypto_core_ed25519_add(sum.data(), multiple.data(), torsion.data());
    return sum;
  };
  const Bytes a = scalar(drawn_from(random, 64));
  const Bytes r = bare ? Bytes(32) : scalar(drawn_from(random, 64));
  Bytes hashed = point(r, in_r);
  append(signatures, hashed);
  append(hashed, point(a, in_key));
  append(keys, point(a, in_key));
  Bytes digest(64);
  crypto_hash_sha512(digest.data(), hashed.data(), hashed.size());
  Bytes product(32);
  Bytes s(32);
  crypto_core_ed25519_scalar_mul(product.data(), scalar(digest).data(), a.data());
  crypto_core_ed25519_scalar_add(s.data(), product.data(), r.data());
  append(signatures, s);
}

TEST_CASE_TEMPLATE("Ed25519 gives libsodium's verdict on points of mixed and small order", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  SeededRandom random(1);
  const std::vector<Bytes> torsion = unusable_keys();
  Bytes keys;
  Bytes signatures;
  for (int i = 0; i < 256; ++i)
    sign_with_torsion(torsion[i % 8], torsion[i / 8 % 8], i >= 192, random, keys, signatures);
  const Statuses statuses =
      Ed25519<Space>::verify(context, batch_of<Ed::PublicKey>(context, keys), Messages<Space>(context, 256, 0),
                             batch_of<Ed::Signature>(context, signatures));
  for (Index i = 0; i < 256; ++i) {
    CAPTURE(i);
    const bool accepted = crypto_sign_verify_detached(&signatures[64 * i], keys.data(), 0, &keys[32 * i]) == 0;
    CHECK((statuses[i] == ItemStatus::ok) == accepted);
    if (i % 5 != 0) continue;
    // So many under one key go by way of its table.
    const auto copies = batch_of<Ed::Signature>(context, repeated(slice(signatures, 64 * i, 64), 64));
    CHECK(
        Ed25519<Space>::verify(context, Ed::PublicKey(slice(keys, 32 * i, 32)), Messages<Space>(context, 64, 0), copies)
            .failures() == (accepted ? 0 : 64));
  }
  CHECK(statuses.failures() > 128);
  CHECK(statuses.failures() < 250);
}

TEST_CASE_TEMPLATE("X25519 agrees with libsodium on any u", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  const auto keys = X25519<Space>::generate_keys(context, count, SeededRandom(1));
  Bytes peers = drawn_from(SeededRandom(2), 32 * count);
  // Those from the prime up.
  for (Index i = 0; i < 19; ++i) {
    std::fill_n(&peers[32 * i], 32, 0xff);
    peers[32 * i] = static_cast<std::uint8_t>(0xed + i);
  }
  Batch<Montgomery::SharedSecret, Space> secrets(context, count);
  const Statuses statuses =
      X25519<Space>::exchange(context, keys.secret_keys, batch_of<Montgomery::PublicKey>(context, peers), secrets);
  for (Index i = 0; i < count; ++i) {
    const Bytes key = bytes_of(keys.secret_keys.get(i));
    Bytes expected(32);
    CHECK((crypto_scalarmult(expected.data(), key.data(), &peers[32 * i]) == 0) == (statuses[i] == ItemStatus::ok));
    CHECK(bytes_of(secrets.get(i)) == expected);
    crypto_scalarmult_base(expected.data(), key.data());
    CHECK(bytes_of(keys.public_keys.get(i)) == expected);
  }
}

}  // namespace
}  // namespace bitloom::test::peers_test
