// Agreeing on a secret. Only the public key and the ciphertext travel, as bytes. Single calls need no running Kokkos.
#include <cstdlib>
#include <exception>
#include <iostream>

#include <bitloom/mceliece.hpp>

using Kem = bitloom::ClassicMcEliece<bitloom::mceliece::P348864f>;

int main() try {
  const auto alice = Kem::generate_keys();

  const Kem::PublicKey bobs_copy(alice.public_key.bytes());
  const auto [ciphertext, bobs_secret] = Kem::encapsulate(bobs_copy);

  const Kem::Ciphertext received(ciphertext.bytes());
  const auto alices_secret = Kem::decapsulate(alice.secret_key, received);

  std::cout << Kem::name << ": Alice sent " << Kem::PublicKey::size << " bytes, and Bob " << Kem::Ciphertext::size
            << '\n';
  return alices_secret == bobs_secret ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
