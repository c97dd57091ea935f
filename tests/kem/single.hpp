// What the single calls of every KEM promise.
#pragma once

#include "kem/any_kem.hpp"
#include "support/allocations.hpp"
#include "support/threads.hpp"

namespace bitloom::test {

template <class Facts>
void check_small_stack(const AnyKem<Facts>& scheme) {
  const AllocationLog<detail::Host> log;
  Sent sent;
  Bytes received;
  Bytes received_when_prepared;
  {
    const SmallThread thread([&] {
      const Keys keys = scheme.generate_keys(SeededRandom(4));
      sent = scheme.encapsulate(keys, SeededRandom(5));
      received = scheme.decapsulate(keys, sent.ciphertext, false);
      received_when_prepared = scheme.decapsulate(keys, sent.ciphertext, true);
    });
  }
  CHECK(sent.secret.size() == 32);
  CHECK(same("plain key", received, sent.secret));
  CHECK(same("prepared key", received_when_prepared, sent.secret));
  CHECK(log.allocations() == 0);
}

template <class Calls>
void check_fresh_draws() {
  const auto keys = Calls::generate_keys();
  const auto other_keys = Calls::generate_keys();
  CHECK((keys.public_key != other_keys.public_key));
  const auto sent = Calls::encapsulate(keys.public_key);
  CHECK((Calls::encapsulate(keys.public_key).secret != sent.secret));
  CHECK((Calls::decapsulate(keys.secret_key, sent.ciphertext) == sent.secret));
  CHECK((Calls::decapsulate(other_keys.secret_key, sent.ciphertext) != sent.secret));
}

}  // namespace bitloom::test
