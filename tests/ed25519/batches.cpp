#include "ed25519/calls.hpp"
#include "kem/items.hpp"
#include "support/dead_stack.hpp"

namespace bitloom::test::batches_test {
namespace {

TEST_CASE_TEMPLATE("Ed25519: batches are what single calls give", Space, BITLOOM_TEST_SPACES) {
  using Scheme = Ed25519<Space>;
  Context<Space> context;
  for (const Index count : {0, 1, 7, 67}) {
    CAPTURE(count);
    Indices lengths(count);
    for (Index i = 0; i < count; ++i) lengths[i] = i * i * 7 % 1500;
    const Texts texts(lengths, 1);
    const Bytes scalar_bytes = drawn_from(SeededRandom(2), 32 * count + 32);
    const Ed::Scalar scalar(slice(scalar_bytes, 32 * count, 32));
    const auto one = Ed::generate_keys(SeededRandom(3));

    for_each_arrangement(context, [&]<class Where>(Where* /*where*/, Arrangement how) {
      const Context<Where> there;
      Batch<Ed::SecretKey, Where> keys(there, count);
      Batch<Ed::SecretKey, Where> spare_keys(there, count);
      const Placed<Where> messages(texts.bytes, how.misalignment);
      const Placed<Where> scalars(slice(scalar_bytes, 0, 32 * count), how.misalignment);
      const auto room = [&](Index size) { return Placed<Where>(Bytes(size * count), how.misalignment); };
      const auto publics = room(32);
      const auto signatures = room(64);
      const auto secrets = room(32);
      const auto sums = room(32);
      const auto spare_sums = room(32);
      const auto own_publics = publics.template items<Ed::PublicKey>();
      const auto own_signatures = signatures.template items<Ed::Signature>();
      const auto in = messages.messages(texts.offsets);
      auto& children = how.in_place ? keys : spare_keys;
      const auto& public_sums = how.in_place ? publics : spare_sums;

      Scheme::generate_keys(context, own_publics, keys, SeededRandom(4));
      const auto run = [&](const auto& secret_keys, const auto& public_keys, const auto& added) {
        Scheme::sign(context, secret_keys, in, own_signatures);
        CHECK(Scheme::verify(context, public_keys, in, own_signatures).all_ok());
        CHECK(Scheme::exchange(context, secret_keys, own_publics, secrets.template items<Ed::SharedSecret>()).all_ok());
        Scheme::add_scalar(context, keys, added, sums.template items<Ed::PublicKey>(), children);
        CHECK(Scheme::add_scalar(context, own_publics, added, public_sums.template items<Ed::PublicKey>()).all_ok());
      };
      how.one_key ? run(one.secret_key, one.public_key, scalar)
                  : run(keys, own_publics, scalars.template items<Ed::Scalar>());

      Bytes expected[4];
      for (Index i = 0; i < count; ++i) {
        const auto own = Ed::generate_keys(reference::item_source("bitloom ed25519 keypairs", 4, i));
        const Ed::SecretKey& key = how.one_key ? one.secret_key : own.secret_key;
        const auto child =
            Ed::add_scalar(own.secret_key, how.one_key ? scalar : Ed::Scalar(slice(scalar_bytes, 32 * i, 32)));
        append(expected[0], Ed::sign(key, texts[i]).bytes());
        if (const auto secret = Ed::exchange(key, own.public_key)) append(expected[1], secret->bytes());
        append(expected[2], child.secret_key.bytes());
        append(expected[3], child.public_key.bytes());
      }
      CHECK(same("signatures", signatures.bytes(), expected[0]));
      CHECK(same("secrets", secrets.bytes(), expected[1]));
      CHECK(same("derived secret keys", bytes_of(children), expected[2]));
      CHECK(same("their public keys", sums.bytes(), expected[3]));
      CHECK(same("derived public keys", public_sums.bytes(), expected[3]));
    });
  }
}

TEST_CASE_TEMPLATE("Ed25519: a bad key fails alone, in every call that reads one", Space, BITLOOM_TEST_SPACES) {
  using Scheme = Ed25519<Space>;
  Context<Space> context;
  const auto good = Ed::generate_keys(SeededRandom(1));
  const Ed::Scalar scalar(Bytes(32, 1));
  // With S = 0 and the identity for both R and the key, the equation holds for any message.
  Bytes trivial = unusable_keys().front();
  trivial.resize(64);
  Bytes key_bytes;
  Bytes signature_bytes;
  Indices bad;
  for (const Bytes& code : unusable_keys()) {
    const Ed::PublicKey key(code);
    CHECK_FALSE(Ed::verify(key, {}, Ed::Signature(trivial)));
    CHECK_FALSE(Ed::add_scalar(key, scalar).has_value());
    CHECK_FALSE(Ed::exchange(good.secret_key, key).has_value());
    bad.push_back(std::ssize(key_bytes) / 32);
    append(key_bytes, code);
    append(key_bytes, good.public_key.bytes());
    append(signature_bytes, trivial);
    append(signature_bytes, Ed::sign(good.secret_key, {}).bytes());
  }
  auto keys = batch_of<Ed::PublicKey>(context, key_bytes);
  const auto only_bad_keys = [&](const Statuses& statuses) {
    return same(failed(statuses, ItemStatus::bad_key), bad) && statuses.failures() == std::ssize(bad);
  };
  CHECK(only_bad_keys(Scheme::verify(context, keys, Messages<Space>(context, keys.count(), 0),
                                     batch_of<Ed::Signature>(context, signature_bytes))));
  auto secrets = batch_of<Ed::SharedSecret>(context, key_bytes);
  CHECK(only_bad_keys(Scheme::exchange(context, good.secret_key, keys, secrets)));
  CHECK(bytes_of(secrets.get(bad.back())) == Bytes(32));
  CHECK(only_bad_keys(Scheme::add_scalar(context, keys, scalar, keys)));
  CHECK(bytes_of(keys.get(bad.back())) == unusable_keys().back());
  CHECK(keys.get(1) == Ed::add_scalar(good.public_key, scalar));

  const auto many = batch_of<Ed::Signature>(context, repeated(trivial, 70));
  const Statuses all =
      Scheme::verify(context, Ed::PublicKey(unusable_keys().front()), Messages<Space>(context, 70, 0), many);
  CHECK(failed(all, ItemStatus::bad_key).size() == 70);
}

TEST_CASE_TEMPLATE("Ed25519: a changed signature or message fails alone, and so does S + L", Space,
                   BITLOOM_TEST_SPACES) {
  Context<Space> context;
  const auto keys = Ed::generate_keys(SeededRandom(1));
  constexpr Index count = 2 * 512 + 4;
  Texts texts(Indices(count, 3), 1);
  texts.bytes = repeated(from_text("abc"), count);
  Bytes signatures = repeated(bytes_of(Ed::sign(keys.secret_key, texts[0])), count);
  Indices bad;
  for (Index bit = 0; bit < 512; ++bit) reference::flip(signatures, 512 * bad.emplace_back(2 * bit) + bit);
  texts.bytes[3 * bad.emplace_back(count - 3)] ^= 1;
  const Bytes order = from_hex("edd3f55c1a631258d69cf7a2def9de1400000000000000000000000000000010");
  std::uint8_t* const s = &signatures[64 * bad.emplace_back(count - 1) + 32];
  for (unsigned i = 0, carry = 0; i < 32; ++i, carry >>= 8) s[i] = static_cast<std::uint8_t>(carry += s[i] + order[i]);

  const Placed<Space> messages(texts.bytes);
  const auto check = [&](const auto& public_keys) {
    const Statuses statuses = Ed25519<Space>::verify(context, public_keys, messages.messages(texts.offsets),
                                                     batch_of<Ed::Signature>(context, signatures));
    CHECK(same(failed(statuses, ItemStatus::bad_signature), bad));
    CHECK(statuses.failures() == std::ssize(bad));
  };
  check(keys.public_key);
  check(batch_of<Ed::PublicKey>(context, repeated(bytes_of(keys.public_key), count)));
}

template <class Keys>
concept CanSign = requires(Context<detail::Host>& context, Keys keys, HostMessages messages,
                           HostBatch<Ed::Signature> out) { Ed::sign(context, keys, messages, out); };

TEST_CASE("Ed25519: no call signs under a public key that is not the secret key's own") {
  static_assert(CanSign<HostBatch<Ed::SecretKey>> && !CanSign<BatchView<Ed::SecretKey, detail::Host>>);
  static_assert(std::is_same_v<decltype(std::declval<HostBatch<Ed::SecretKey>&>().data()), const std::uint8_t*>);
  Bytes bytes = slice(bytes_of(Ed::generate_keys().secret_key), 0, 64);
  append(bytes, Ed::generate_keys().public_key.bytes());
  CHECK_REFUSES(ArgumentError, Ed::SecretKey(bytes), "public key that is not its own");
  CHECK_REFUSES(ArgumentError, Ed::SecretKey(slice(bytes, 0, 64)), "an Ed25519 secret key has 96 bytes, not 64");

  auto keys = Ed::generate_keys();
  const Ed::SecretKey taken = std::move(keys.secret_key);
  CHECK_REFUSES(ArgumentError, Ed::sign(keys.secret_key, {}), "moved from");
  const auto child = Ed::add_scalar(taken, Ed::Scalar(Bytes(32)));
  CHECK(child.public_key == keys.public_key);
  CHECK(slice(bytes_of(Ed::sign(child.secret_key, {})), 0, 32) != slice(bytes_of(Ed::sign(taken, {})), 0, 32));
}

TEST_CASE_TEMPLATE("X25519: batches are what single calls give, and a peer of small order fails alone", Space,
                   BITLOOM_TEST_SPACES) {
  Context<Space> context;
  auto keys = X25519<Space>::generate_keys(context, 19, SeededRandom(1));
  const auto one = Montgomery::generate_keys(SeededRandom(2));
  for (Index i = 0; i < 19; ++i) {
    const auto own = Montgomery::generate_keys(reference::item_source("bitloom x25519 key pairs", 1, i));
    CHECK(keys.public_keys.get(i) == own.public_key);
    CHECK(keys.secret_keys.get(i) == own.secret_key);
  }
  keys.public_keys.set(3, Montgomery::PublicKey(Bytes(32)));
  keys.public_keys.set(
      9, Montgomery::PublicKey(from_hex("e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800")));
  Batch<Montgomery::SharedSecret, Space> ours(context, 19);
  Batch<Montgomery::SharedSecret, Space> theirs(context, 19);
  CHECK(same(failed(X25519<Space>::exchange(context, one.secret_key, keys.public_keys, ours), ItemStatus::bad_key),
             {3, 9}));
  CHECK(X25519<Space>::exchange(context, keys.secret_keys, one.public_key, theirs).all_ok());
  for (Index i = 0; i < 19; ++i) {
    const auto single = Montgomery::exchange(one.secret_key, keys.public_keys.get(i));
    CHECK(single.has_value() == (i != 3 && i != 9));
    CHECK(bytes_of(ours.get(i)) == (single ? bytes_of(theirs.get(i)) : Bytes(32)));
    CHECK((!single || single == ours.get(i)));
  }
}

TEST_CASE("Ed25519: no secret stays on the stack") {
  if (!frames_are_compact) return;
  const Ed::PrivateKey source(drawn_from(SeededRandom(1), 32));
  const auto keys = Ed::keys_from(source);
  Bytes secrets = slice(bytes_of(keys.secret_key), 0, 64);
  append(secrets, source.bytes());
  CHECK(left_on_stack(secrets, [&] { Ed::keys_from(source); }) == 0);
  CHECK(left_on_stack(secrets, [&] { Ed::sign(keys.secret_key, {}); }) == 0);
  CHECK(left_on_stack(secrets, [&] { Ed::exchange(keys.secret_key, keys.public_key); }) == 0);

  Context<detail::Host> context;
  const HostMessages messages(context, 3, 0);
  HostBatch<Ed::Signature> signatures(context, 3);
  CHECK(left_on_stack(secrets, [&] { Ed::sign(context, keys.secret_key, messages, signatures); }) == 0);
}

}  // namespace
}  // namespace bitloom::test::batches_test
