#include "kem/wiping.hpp"

#include "bike/scheme.hpp"
#include "support/heap_watch.hpp"

namespace bitloom::test {
namespace {

/// The key's positions, its seed and sigma, and the message and the shared secret.
void check_stacks(const AnyLevel& scheme) {
  const Keys keys = scheme.generate_keys(SeededRandom(1));
  const Sent sent = scheme.encapsulate(keys, SeededRandom(2));
  Bytes secrets(keys.secret_key.begin(), keys.secret_key.begin() + 8 * scheme.facts.d);
  append(secrets, drawn_from(SeededRandom(1), 64));
  append(secrets, drawn_from(SeededRandom(2), 32));
  append(secrets, sent.secret);
  check_dead_stacks(scheme, keys, sent, secrets);
}

}  // namespace

TEST_CASE("host calls leave no key, message or shared secret on the stack" * doctest::skip(!frames_are_compact)) {
  for_each_level(check_stacks);
}

TEST_CASE("single calls free no heap that holds the key or the message") {
  using Calls = Bike<bike::L1>;
  const Bytes positions = bytes_of(Calls::generate_keys(SeededRandom(1)).secret_key);
  const Bytes message = drawn_from(SeededRandom(2), 32);
  const auto use_every_secret = [] {
    const auto keys = Calls::generate_keys(SeededRandom(1));
    const auto sent = Calls::encapsulate(keys.public_key, SeededRandom(2));
    CHECK((Calls::decapsulate(keys.secret_key, sent.ciphertext) == sent.secret));
    CHECK((Calls::decapsulate(Calls::prepare(keys.secret_key), sent.ciphertext) == sent.secret));
  };
  CHECK(watch_heap(std::span(positions).first(32), use_every_secret).blocks_freed_with_secret == 0);
  CHECK(watch_heap(message, use_every_secret).blocks_freed_with_secret == 0);
  const HeapUse careless = watch_heap(message, [] { CHECK(hex(drawn_from(SeededRandom(2), 32)).size() == 64); });
  CHECK(careless.blocks_freed_with_secret == 1);
}

TEST_CASE_TEMPLATE("every batch call wipes the work space", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  check_workspace_wiping(context, LevelOn<bike::L1, Space>(context));
}

TEST_CASE_TEMPLATE("of a space's memory, only public keys and ciphertexts are freed unwiped", Space,
                   BITLOOM_TEST_SPACES) {
  check_freed_memory<Bike<bike::L1, Space>>();
}

}  // namespace bitloom::test
