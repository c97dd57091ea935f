// The calls behind --space gpu. A build without a GPU runs them on the host, and the program then never does.
#include "cli/kem_calls.hpp"

#include <doctest/doctest.h>

#include <bitloom/mceliece.hpp>

#include "support/bytes.hpp"
#include "support/refusal.hpp"

TEST_CASE("batches of one and single calls understand each other") {
  using Kem = bitloom::ClassicMcEliece<bitloom::mceliece::P6960119f>;
  using bitloom::test::Bytes;
  const cli::KemCalls single = cli::erase_type<cli::SingleCalls<Kem>>();
  const cli::KemCalls batch = cli::erase_type<cli::BatchCalls<Kem>>();
  const bitloom::SystemRandom random;

  Bytes public_key(Kem::PublicKey::size);
  Bytes secret_key(Kem::SecretKey::size);
  Bytes ciphertext(Kem::Ciphertext::size);
  Bytes sent(Kem::SharedSecret::size, 1);
  Bytes received(Kem::SharedSecret::size, 2);
  batch.generate_keys(public_key, secret_key, random);

  batch.encapsulate(public_key, ciphertext, sent, random);
  single.decapsulate(secret_key, ciphertext, received);
  CHECK((sent == received));

  single.encapsulate(public_key, ciphertext, sent, random);
  CHECK((sent != received));
  batch.decapsulate(secret_key, ciphertext, received);
  CHECK((sent == received));

  ciphertext.back() |= 0x80;
  CHECK_REFUSES(bitloom::ArgumentError, batch.decapsulate(secret_key, ciphertext, received), "padding");
}
