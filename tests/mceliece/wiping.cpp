#include "kem/wiping.hpp"

#include "mceliece/scheme.hpp"

namespace bitloom::test {
namespace {

/// The Goppa polynomial as the library computes with it: for each bit, that bit of every coefficient.
Bytes sliced_polynomial(const Facts& set, const Bytes& secret_key) {
  constexpr Index first_bit = Index{8} * 40;
  Bytes planes(set.m * 16);
  for (Index b = 0; b < set.m; ++b) {
    for (Index i = 0; i < set.t; ++i) {
      const Index bit = first_bit + 16 * i + b;
      if ((secret_key[bit / 8] >> bit % 8 & 1) != 0) reference::flip(planes, 128 * b + i);
    }
  }
  return planes;
}

void check_stacks(const Scheme& scheme) {
  const Keys keys = scheme.generate_keys(SeededRandom(1));
  const Sent sent = scheme.encapsulate(keys, SeededRandom(2));
  Bytes secrets = sliced_polynomial(scheme.facts, keys.secret_key);
  append(secrets, sent.secret);
  append(secrets, std::span(keys.secret_key).last(scheme.facts.n / 8));
  check_dead_stacks(scheme, keys, sent, secrets);
}

}  // namespace

TEST_CASE("host calls leave neither the key nor the shared secret on the stack" * doctest::skip(!frames_are_compact)) {
  Context<detail::Host> context;
  for_sets<mceliece::P348864f, mceliece::P8192128f>(context, check_stacks);
}

TEST_CASE_TEMPLATE("every batch call wipes the work space", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for_sets<mceliece::P348864, mceliece::P6960119f>(
      context, [&](const Scheme& scheme) { check_workspace_wiping(context, scheme); });
}

TEST_CASE_TEMPLATE("of a space's memory, only public keys and ciphertexts are freed unwiped", Space,
                   BITLOOM_TEST_SPACES) {
  check_freed_memory<ClassicMcEliece<mceliece::P348864f, Space>>();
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
