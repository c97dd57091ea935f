#include "support/wiping.hpp"

#include "mceliece/scheme.hpp"

namespace bitloom::test {

TEST_CASE_TEMPLATE("every batch call wipes the work space", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for_sets<mceliece::P348864, mceliece::P6960119f>(context, [&](const Scheme& scheme) {
    const Keys keys = scheme.generate_batch(1, SeededRandom(1));
    CHECK(workspace_is_wiped(context));
    soil_workspace(context);
    CHECK_FALSE(workspace_is_wiped(context));
    const Sent sent = scheme.encapsulate_batch(keys, 20, SeededRandom(2));
    CHECK(workspace_is_wiped(context));
    soil_workspace(context);
    CHECK(same("decapsulated", scheme.decapsulate_batch(keys, sent.ciphertext).secrets, sent.secret));
    CHECK(workspace_is_wiped(context));
  });
}

TEST_CASE_TEMPLATE("of a space's memory, only public keys and ciphertexts are freed unwiped", Space,
                   BITLOOM_TEST_SPACES) {
  using Calls = ClassicMcEliece<mceliece::P348864f, Space>;
  const Source random = SeededRandom(1);
  Context<Space> context;
  const auto keys = Calls::generate_keys(random);
  const auto sender = Calls::prepare(context, keys.public_key);
  const auto use_every_secret = [&] {
    const auto pairs = Calls::generate_keys(context, 2, random);
    const auto sent = Calls::encapsulate(context, sender, 20, random);
    const auto received = Calls::decapsulate(context, Calls::prepare(context, keys.secret_key), sent.ciphertexts);
    CHECK(same("decapsulated", bytes_of(received.secrets), bytes_of(sent.secrets)));
  };
  // After this the work space no longer grows.
  use_every_secret();

  const FreedMemory<Space> freed;
  use_every_secret();
  // The secret keys, the resident one, and the secrets at both ends.
  CHECK(freed.wiped() == 4);
  CHECK(freed.not_wiped() == 2);
}

TEST_CASE("a shared secret is wiped at the end of its life") {
  using Secret = SharedSecret<mceliece::P348864>;
  Bytes storage(sizeof(Secret));
  auto* secret = new (storage.data()) Secret(Bytes(32, 0xff));
  CHECK(std::count(storage.begin(), storage.end(), 0xff) == 32);
  secret->~Secret();
  CHECK(std::count(storage.begin(), storage.end(), 0xff) == 0);
}

}  // namespace bitloom::test
