#include <utility>

#include "mceliece/scheme.hpp"

namespace bitloom::test {
namespace {

/// The only size whose rows and ciphertexts end in padding.
using Padded = mceliece::P6960119f;
using PaddedCalls = ClassicMcEliece<Padded>;

const KeyPair<Padded>& padded_keys() {
  static const auto keys = PaddedCalls::generate_keys(SeededRandom(1));
  return keys;
}

}  // namespace

static_assert(!KemScheme<int, Padded, detail::Host>);
static_assert(!std::is_convertible_v<Bytes, PublicKey<Padded>>);
static_assert(!std::is_constructible_v<PublicKey<mceliece::P6960119>, PublicKey<Padded>>);
static_assert(!std::is_constructible_v<PublicKey<Padded>, SecretKey<Padded>>);

TEST_CASE("an item of the wrong length is refused, with its set, its role and both lengths") {
  CHECK_REFUSES(ArgumentError, PublicKey<Padded>(Bytes(1047318)), "6960119f public key", "1047319", "not 1047318");
  CHECK_REFUSES(ArgumentError, SecretKey<Padded>(Bytes(13949)), "6960119f secret key", "13948", "not 13949");
  CHECK_REFUSES(ArgumentError, Ciphertext<Padded>(Bytes()), "6960119f ciphertext", "194", "not 0");
  CHECK_REFUSES(ArgumentError, SharedSecret<Padded>(Bytes(31)), "6960119f shared secret", "32", "not 31");
}

TEST_CASE("calls on the caller's bytes check every length before they write") {
  const auto& keys = padded_keys();
  const auto prepared = PaddedCalls::prepare(keys.secret_key);
  const Source random = SeededRandom(2);
  Bytes public_key(1047319);
  Bytes secret_key(13948);
  Bytes ciphertext(194);
  Bytes secret(32);
  Bytes wrong(33);
  CHECK_REFUSES(ArgumentError, PaddedCalls::generate_keys(wrong, secret_key, random), "public key", "not 33");
  CHECK_REFUSES(ArgumentError, PaddedCalls::generate_keys(public_key, wrong, random), "secret key", "not 33");
  CHECK_REFUSES(ArgumentError, PaddedCalls::encapsulate(wrong, ciphertext, secret, random), "public key", "not 33");
  CHECK_REFUSES(ArgumentError, PaddedCalls::encapsulate(public_key, wrong, secret, random), "ciphertext", "not 33");
  CHECK_REFUSES(ArgumentError, PaddedCalls::encapsulate(public_key, ciphertext, wrong, random), "shared secret");
  CHECK_REFUSES(ArgumentError, PaddedCalls::decapsulate(wrong, ciphertext, secret), "secret key", "not 33");
  CHECK_REFUSES(ArgumentError, PaddedCalls::decapsulate(secret_key, wrong, secret), "ciphertext", "not 33");
  CHECK_REFUSES(ArgumentError, PaddedCalls::decapsulate(secret_key, ciphertext, wrong), "shared secret", "not 33");
  CHECK_REFUSES(ArgumentError, PaddedCalls::decapsulate(prepared, wrong, secret), "ciphertext", "not 33");
  CHECK_REFUSES(ArgumentError, PaddedCalls::decapsulate(prepared, ciphertext, wrong), "shared secret", "not 33");
  CHECK_REFUSES(ArgumentError, PaddedCalls::generate_keys(public_key, std::span(public_key).last(13948), random),
                "generate_keys", "overlaps");
  CHECK_REFUSES(ArgumentError, PaddedCalls::encapsulate(public_key, ciphertext, std::span(ciphertext).last(32), random),
                "encapsulate", "overlaps");
  for (const Bytes* output : {&public_key, &secret_key, &ciphertext, &secret, &wrong}) {
    CHECK(same("output", *output, Bytes(output->size())));
  }
}

TEST_CASE("each padding bit of a ciphertext is refused") {
  const auto& keys = padded_keys();
  const auto prepared = PaddedCalls::prepare(keys.secret_key);
  Bytes secret(32);
  for (Index bit = 1547; bit < 1552; ++bit) {
    Bytes bytes(194);
    reference::flip(bytes, bit);
    CHECK_REFUSES(ArgumentError, Ciphertext<Padded>(bytes), "ciphertext", "padding");
    CHECK_REFUSES(ArgumentError, PaddedCalls::decapsulate(keys.secret_key.bytes(), bytes, secret), "padding");
    CHECK_REFUSES(ArgumentError, PaddedCalls::decapsulate(prepared, bytes, secret), "padding");
  }
  CHECK(same("secret", secret, Bytes(32)));
}

TEST_CASE("each padding bit of a public key is refused, with its row") {
  const Source random = SeededRandom(2);
  Bytes ciphertext(194);
  Bytes secret(32);
  for (const Index row : {0, 700, 1546}) {
    const std::string named_row = "row " + std::to_string(row) + " ";
    for (Index bit = 5413; bit < 5416; ++bit) {
      Bytes bytes = bytes_of(padded_keys().public_key);
      reference::flip(bytes, 8 * row * 677 + bit);
      CHECK_REFUSES(ArgumentError, PublicKey<Padded>(bytes), "public key", "padding", named_row);
      CHECK_REFUSES(ArgumentError, PaddedCalls::encapsulate(bytes, ciphertext, secret, random), "padding", named_row);
    }
  }
  CHECK(same("ciphertext", ciphertext, Bytes(194)));
  CHECK(same("secret", secret, Bytes(32)));
}

// NOLINTBEGIN(bugprone-use-after-move): that is the mistake under test
TEST_CASE_TEMPLATE("a key that has been moved from is refused", Space, BITLOOM_TEST_SPACES) {
  using Calls = ClassicMcEliece<Padded, Space>;
  Context<Space> context;
  const Source random = SeededRandom(2);
  KeyPair<Padded> keys = padded_keys();
  auto prepared = Calls::prepare(keys.secret_key);
  auto sender = Calls::prepare(context, keys.public_key);
  auto receiver = Calls::prepare(context, keys.secret_key);
  const auto sent = Calls::encapsulate(context, sender, 1, random);
  const Ciphertext<Padded> ciphertext = sent.ciphertexts.get(0);
  const std::tuple taken{std::move(keys), std::move(prepared), std::move(sender), std::move(receiver)};

  CHECK_REFUSES(ArgumentError, Calls::encapsulate(keys.public_key, random), "public key", "not 0");
  CHECK_REFUSES(ArgumentError, Calls::decapsulate(keys.secret_key, ciphertext), "secret key", "not 0");
  CHECK_REFUSES(ArgumentError, Calls::prepare(context, keys.public_key), "public key", "not 0");
  CHECK_REFUSES(ArgumentError, Calls::prepare(context, keys.secret_key), "secret key", "not 0");
  CHECK_REFUSES(ArgumentError, Calls::decapsulate(prepared, ciphertext), "moved from");
  CHECK_REFUSES(ArgumentError, Calls::encapsulate(context, sender, 1, random), "moved from");
  CHECK_REFUSES(ArgumentError, Calls::decapsulate(context, receiver, sent.ciphertexts), "moved from");
  CHECK((Calls::decapsulate(context, std::get<3>(taken), sent.ciphertexts).secrets.get(0) == sent.secrets.get(0)));
}
// NOLINTEND(bugprone-use-after-move)

TEST_CASE_TEMPLATE("a batch holds its items, and refuses an index or a size outside it", Space, BITLOOM_TEST_SPACES) {
  using Secret = SharedSecret<Padded>;
  using Secrets = Batch<Secret, Space>;
  using View = BatchView<Secret, Space>;
  const Secret secret(drawn_from(SeededRandom(1), 32));
  Secrets secrets(3);
  secrets.set(1, secret);
  Bytes expected(96);
  std::copy(secret.bytes().begin(), secret.bytes().end(), expected.begin() + 32);
  CHECK(same("batch", bytes_of(secrets), expected));
  CHECK((secrets.get(1) == secret));
  CHECK((secrets.get(2) != secret));

  CHECK_REFUSES(ArgumentError, secrets.get(3), "batch of 3", "no item 3");
  CHECK_REFUSES(ArgumentError, secrets.set(-1, secret), "no item -1");
  CHECK_REFUSES(ArgumentError, Secrets(-1), "negative");
  CHECK_REFUSES(AllocationError, Secrets(Index{1} << 60), "cannot allocate");
  CHECK_REFUSES(ArgumentError, View(secrets.data(), 95), "95 bytes", "32 bytes");
  CHECK_REFUSES(ArgumentError, View(nullptr, 32), "null");
}

TEST_CASE_TEMPLATE("the two batches of a call must pair up and lie apart", Space, BITLOOM_TEST_SPACES) {
  using Calls = ClassicMcEliece<Padded, Space>;
  Context<Space> context;
  const Source random = SeededRandom(2);
  const auto sender = Calls::prepare(context, padded_keys().public_key);
  const auto receiver = Calls::prepare(context, padded_keys().secret_key);
  KeyPairs<Padded, Space> keys{{context, 0}, {context, 1}};
  Encapsulations<Padded, Space> sent{{context, 2}, {context, 3}};
  const BatchView<SharedSecret<Padded>, Space> inside(sent.ciphertexts.data() + 1, 64);

  CHECK_REFUSES(ArgumentError, Calls::generate_keys(context, keys.public_keys, keys.secret_keys, random),
                "generate_keys", "0 and 1");
  CHECK_REFUSES(ArgumentError, Calls::encapsulate(context, sender, sent.ciphertexts, sent.secrets, random),
                "encapsulate", "2 and 3");
  CHECK_REFUSES(ArgumentError, Calls::decapsulate(context, receiver, sent.ciphertexts, sent.secrets), "decapsulate",
                "2 and 3");
  CHECK_REFUSES(ArgumentError, Calls::encapsulate(context, sender, sent.ciphertexts, inside, random), "overlaps");
  CHECK_REFUSES(ArgumentError, Calls::decapsulate(context, receiver, sent.ciphertexts, inside), "overlaps");
  CHECK_REFUSES(ArgumentError, Calls::encapsulate(context, sender, -1, random), "negative");
  CHECK(same("ciphertexts", bytes_of(sent.ciphertexts), Bytes(388)));
  CHECK(same("secrets", bytes_of(sent.secrets), Bytes(96)));
}

}  // namespace bitloom::test
