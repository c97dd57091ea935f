#include "support/wiping.hpp"

#include <bit>
#include <cstring>
#include <set>

#include "mceliece/scheme.hpp"
#include "support/threads.hpp"

namespace bitloom::test {
namespace {

// Without optimisation, or with AddressSanitizer, frames are deeper than what the library wipes.
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
constexpr bool frames_are_compact = true;
#else
constexpr bool frames_are_compact = false;
#endif

/// How many words of `secrets` lie in a thread's stack once it has run `body`.
Index left_on_stack(const Bytes& secrets, const std::function<void()>& body) {
  // Binding a shared library's function on its first call would save registers on the stack.
  body();
  Bytes stack(std::size_t{1} << 20);
  {
    const SmallThread thread(
        [&] {
          // Keeps the frames of the thread's exit away from those of the body.
          std::array<std::uint8_t, 16384> gap{};
          detail::keep_stores(gap.data());
          body();
        },
        stack);
  }
  std::set<Word> words;
  for (Index w = 0; w < std::ssize(secrets) / 8; ++w) {
    const Word word = detail::read_word(secrets.data(), std::ssize(secrets), w);
    if (std::popcount(word) > 16) words.insert(word);
  }
  Index found = 0;
  for (Index w = 0; w < std::ssize(stack) / 8; ++w) {
    found += static_cast<Index>(words.count(detail::read_word(stack.data(), std::ssize(stack), w)));
  }
  return found;
}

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
  CHECK(left_on_stack(secrets, [&] { scheme.generate_keys(SeededRandom(1)); }) == 0);
  CHECK(left_on_stack(secrets, [&] { scheme.encapsulate(keys, SeededRandom(2)); }) == 0);
  CHECK(left_on_stack(secrets, [&] { scheme.decapsulate(keys, sent.ciphertext, false); }) == 0);
  CHECK(left_on_stack(secrets, [&] { scheme.decapsulate(keys, sent.ciphertext, true); }) == 0);
  CHECK(left_on_stack(secrets, [&] { scheme.decapsulate_batch(keys, sent.ciphertext); }) == 0);
  CHECK(left_on_stack(secrets, [&] {
          std::array<Word, 4> copy{};
          std::memcpy(copy.data(), sent.secret.data(), sizeof copy);
          detail::keep_stores(copy.data());
        }) >= 4);
}

}  // namespace

TEST_CASE("host calls leave neither the key nor the shared secret on the stack" * doctest::skip(!frames_are_compact)) {
  Context<detail::Host> context;
  for_sets<mceliece::P348864f, mceliece::P8192128f>(context, check_stacks);
}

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
