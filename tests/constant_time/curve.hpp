// Every operation of Ed25519 and X25519 that has a secret, alone and in a group.
#pragma once

#include "constant_time/secrets.hpp"
// The library comes second.
#include <bitloom/ed25519.hpp>

namespace bitloom::test {

/// Borrows choose the table's entries, so a tool that does not follow them needs marks on the entries themselves.
inline void mark_base_table() {
  if (!marks_follow_carries) mark_secret(&detail::curve::base_table(), sizeof(detail::curve::Table));
}

inline void check_curve_items(Index count) {
  namespace curve = detail::curve;
  const auto each = [=](const Bytes& bytes) {
    return detail::Strings::packed(bytes.data(), std::ssize(bytes) / count);
  };
  const auto run = [=](const auto& operation) { curve::run_each(detail::CallingThread(), count, operation); };
  const curve::Table* base = &curve::base_table();
  SecretRandom random;
  const Bytes sources = drawn_from(random, 32 * count);
  const Bytes messages = drawn_from(random, 200 * count);
  Bytes secret_keys(curve::signing_key_bytes * count);
  Bytes public_keys(32 * count);
  Bytes signatures(64 * count);
  Bytes results(32 * count);
  Bytes statuses(count);  // NOLINT(misc-const-correctness): the job writes it
  const curve::KeyWriter keys{each(public_keys), each(secret_keys), base};

  run(curve::DeriveKeys{each(sources), keys});
  publish(public_keys);
  run(curve::AddToPublicKeys{each(public_keys), each(sources), each(results), each(statuses), base});
  publish(results);
  run(curve::AddToSecretKeys{each(secret_keys), each(sources), keys});
  require_secret(secret_keys);
  publish(public_keys);
  require(results == public_keys, "both ways of adding a scalar agree");
  run(curve::Sign{each(secret_keys), each(messages), each(signatures), base});
  require_secret(signatures);
  run(curve::ExchangeSigningKeys{each(secret_keys), each(public_keys), each(results), each(statuses)});
  publish(results);
  run(curve::DeriveX25519Keys{each(sources), each(public_keys), base});
  publish(public_keys);
  run(curve::ExchangeX25519Keys{each(sources), each(public_keys), each(results), each(statuses)});
  require_secret(results);
  require(statuses == Bytes(count), "no item fails");
  require_secret(Ed25519<Host>::SecretKey(std::span(secret_keys).first(curve::signing_key_bytes)).bytes());
}

inline void check_curve() {
  mark_base_table();
  check_curve_items(1);
  check_curve_items(9);
}

}  // namespace bitloom::test
