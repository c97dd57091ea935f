// What every KEM must wipe: its dead stack, its work space and the memory that it frees.
#pragma once

#include <cstring>

#include "kem/any_kem.hpp"
#include "support/dead_stack.hpp"
#include "support/wiping.hpp"

namespace bitloom::test {

/// `keys` come from SeededRandom(1), and `sent` from SeededRandom(2). `secrets` include its shared secret.
template <class Facts>
void check_dead_stacks(const AnyKem<Facts>& scheme, const Keys& keys, const Sent& sent, const Bytes& secrets) {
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

template <class Space, class Facts>
void check_workspace_wiping(Context<Space>& context, const AnyKem<Facts>& scheme) {
  const Keys keys = scheme.generate_batch(1, SeededRandom(1));
  CHECK(workspace_is_wiped(context));
  soil_workspace(context);
  CHECK_FALSE(workspace_is_wiped(context));
  const Sent sent = scheme.encapsulate_batch(keys, 20, SeededRandom(2));
  CHECK(workspace_is_wiped(context));
  soil_workspace(context);
  CHECK(same("decapsulated", scheme.decapsulate_batch(keys, sent.ciphertext).secrets, sent.secret));
  CHECK(workspace_is_wiped(context));
}

template <class Calls>
void check_freed_memory() {
  using Space = typename Calls::execution_space;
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

}  // namespace bitloom::test
