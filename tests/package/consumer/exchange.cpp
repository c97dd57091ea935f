// A second unit with every header, so that a definition that is not inline fails to link.
#include <bitloom/bitloom.hpp>

bool exchange_agrees() {
  using Kem = bitloom::Bike<bitloom::bike::L1>;
  const auto keys = Kem::generate_keys();
  const auto [ciphertext, secret] = Kem::encapsulate(keys.public_key);
  return Kem::decapsulate(keys.secret_key, ciphertext) == secret;
}
