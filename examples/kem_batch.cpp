// Many sessions under one key, on all cores or on the GPU. Keys, ciphertexts and secrets stay where they are used.
#include <cstdlib>
#include <exception>
#include <iostream>

#include <bitloom/mceliece.hpp>

using Space = Kokkos::DefaultExecutionSpace;
using Kem = bitloom::ClassicMcEliece<bitloom::mceliece::P348864f, Space>;

int main(int argc, char** argv) try {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  constexpr bitloom::Index sessions = 1000;
  const auto keys = Kem::generate_keys();

  bitloom::Context<Space> context;
  const auto public_key = Kem::prepare(context, keys.public_key);
  const auto secret_key = Kem::prepare(context, keys.secret_key);
  const auto sent = Kem::encapsulate(context, public_key, sessions);
  const auto received = Kem::decapsulate(context, secret_key, sent.ciphertexts);

  bitloom::Index agreed = 0;
  for (bitloom::Index i = 0; i < sessions; ++i) {
    if (sent.secrets.get(i) == received.secrets.get(i)) ++agreed;
  }
  std::cout << agreed << " of " << sessions << " sessions agree on " << Space::name() << '\n';
  return agreed == sessions ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
