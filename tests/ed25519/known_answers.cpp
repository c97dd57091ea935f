// The examples of RFC 8032, section 7.1, and of RFC 7748, sections 5.2 and 6.1. The derived keys are orlp/ed25519's.
#include <numeric>

#include "ed25519/calls.hpp"

namespace bitloom::test::known_answers {
namespace {

TEST_CASE_TEMPLATE("Ed25519: the published examples, alone and in a batch", Space, BITLOOM_TEST_SPACES) {
  struct Example {
    const char* private_key;
    const char* public_key;
    const char* message;
    const char* signature;
  };
  constexpr Example examples[] = {{"9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60",
                                   "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a", "",
                                   "e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155"
                                   "5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b"},
                                  {"4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb",
                                   "3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c", "72",
                                   "92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da"
                                   "085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00"},
                                  {"c5aa8df43f9f837bedb7442f31dcb7b166d38535076f094b85ce3a2e0b4458f7",
                                   "fc51cd8e6218a1a38da47ed00230f0580816ed13ba3303ac5deb911548908025", "af82",
                                   "6291d657deec24024827e69c3abe01a30ce548a284743a445e3680d7db5ac3ac"
                                   "18ff9b538d16f290ae67f760984dc6594a7c15e9716ed28dc027beceea1ec40a"}};
  Bytes private_keys;
  std::vector<Bytes> messages;
  std::string public_keys;
  std::string signatures;
  for (const Example& example : examples) {
    const Bytes message = from_hex(example.message);
    const auto keys = Ed::keys_from(Ed::PrivateKey(from_hex(example.private_key)));
    const Ed::Signature signature = Ed::sign(keys.secret_key, message);
    CHECK(hex(bytes_of(keys.public_key)) == example.public_key);
    CHECK(hex(bytes_of(signature)) == example.signature);
    CHECK(Ed::verify(keys.public_key, message, signature));
    append(private_keys, from_hex(example.private_key));
    messages.push_back(message);
    public_keys += example.public_key;
    signatures += example.signature;
  }

  Context<Space> context;
  const Texts texts = Texts::of(messages);
  const Placed<Space> placed(texts.bytes);
  const auto keys = key_batch(context, private_keys);
  Batch<Ed::Signature, Space> batch(context, 3);
  Ed25519<Space>::sign(context, keys.secret_keys, placed.messages(texts.offsets), batch);
  CHECK(hex(bytes_of(keys.public_keys)) == public_keys);
  CHECK(hex(bytes_of(batch)) == signatures);
  CHECK(Ed25519<Space>::verify(context, keys.public_keys, placed.messages(texts.offsets), batch).all_ok());
}

TEST_CASE("Ed25519: a derived key, and both sides of an exchange with it") {
  Bytes counting(64);
  std::iota(counting.begin(), counting.end(), 0);
  const auto alice = Ed::keys_from(Ed::PrivateKey(slice(counting, 0, 32)));
  const auto bob = Ed::keys_from(Ed::PrivateKey(slice(counting, 32, 32)));
  const Ed::Scalar scalar(Bytes(32, 0xff));
  const auto child = Ed::add_scalar(alice.secret_key, scalar);
  CHECK(hex(bytes_of(child.secret_key)) ==
        "41fd7c8f2bed081ec9d5aa8cfe3518319c6d1440dede12e6a125f1841fff8e0f"
        "87f24e6e2e9ef66979095b52cc9165b55dcffd34c6dfab040930a04eecf97d78"
        "e3cea5324ea3b75fc38d0306402afd20883cab9d284c4a88d8464121f07a7584");
  CHECK(Ed::add_scalar(alice.public_key, scalar) == child.public_key);
  CHECK(Ed::keys_from(Ed::ExpandedKey(child.secret_key.bytes().first(64))).secret_key == child.secret_key);

  const Ed::SharedSecret fresh(from_hex("f6f92efb32945aff683324a1c984c5001f46aaea513f3453138d740b3a604b7d"));
  const Ed::SharedSecret derived(from_hex("0b987d66436574c4744965d82697e39646b612e0a3d22086e3df116245fede19"));
  CHECK(Ed::exchange(alice.secret_key, bob.public_key) == fresh);
  CHECK(Ed::exchange(bob.secret_key, alice.public_key) == fresh);
  CHECK(Ed::exchange(child.secret_key, bob.public_key) == derived);
  CHECK(Ed::exchange(bob.secret_key, child.public_key) == derived);
}

TEST_CASE("X25519: the published examples") {
  const Montgomery::SecretKey alice(from_hex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a"));
  const Montgomery::PublicKey bob(from_hex("de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f"));
  CHECK(hex(bytes_of(Montgomery::public_key_of(alice))) ==
        "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a");
  CHECK(Montgomery::exchange(alice, bob) ==
        Montgomery::SharedSecret(from_hex("4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742")));

  Bytes k(32);
  k[0] = 9;
  Bytes u = k;
  const Montgomery::SharedSecret none{Bytes(32)};
  for (int i = 0; i < 1000; ++i) {
    u = std::exchange(
        k, bytes_of(Montgomery::exchange(Montgomery::SecretKey(k), Montgomery::PublicKey(u)).value_or(none)));
  }
  CHECK(hex(k) == "684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51");
}

}  // namespace
}  // namespace bitloom::test::known_answers
