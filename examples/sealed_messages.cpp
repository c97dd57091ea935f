// A server encrypts and signs a batch of messages of unequal length. One is changed on its way, and fails alone.
#include <array>
#include <cstdint>
#include <exception>
#include <iostream>
#include <string>

#include <bitloom/ed25519.hpp>
#include <bitloom/symmetric.hpp>

int main(int argc, char** argv) try {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  using Cipher = bitloom::ChaCha20Poly1305<>;
  using Signer = bitloom::Ed25519<>;
  bitloom::Context<> context;

  auto messages = bitloom::Messages<>::from(context, {"first", "", "the third is longer"});
  bitloom::Batch<Cipher::Nonce> nonces(context, messages.count());
  for (std::uint8_t i = 0; i < 3; ++i) nonces.set(i, Cipher::Nonce(std::array<std::uint8_t, 12>{i}));
  bitloom::Batch<Cipher::Tag> tags(context, messages.count());
  bitloom::Batch<Signer::Signature> signatures(context, messages.count());

  const auto key = Cipher::generate_key();  // fresh, so nonces may count from zero
  const auto signer = Signer::generate_keys();
  if (!Cipher::seal(context, key, nonces, messages, messages, tags).all_ok()) return 1;
  Signer::sign(context, signer.secret_key, messages, signatures);

  auto changed = messages.get(0);
  changed[0] ^= 1;
  messages.set(0, changed);

  const bitloom::Statuses verified = Signer::verify(context, signer.public_key, messages, signatures);
  const bitloom::Statuses opened = Cipher::open(context, key, nonces, messages, messages, tags);
  const auto third = messages.get(2);
  std::cout << verified.failures() << " bad signature, " << opened.failures() << " bad tag; "
            << std::string(third.begin(), third.end()) << '\n';
  return verified.failures() == 1 && opened.failures() == 1 && opened[0] == bitloom::ItemStatus::bad_tag ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
