// libmceliece, with the same random bytes as ours: seeded for keys, and the operating system's for encapsulation.
#include <map>
#include <optional>
#include <randombytes.h>
#include <vector>
extern "C" {
#include <mceliece.h>
}

#include "mceliece/parts.hpp"
#include "support/kem.hpp"

namespace {
std::optional<bitloom::SeededRandom> seeded;
}

void randombytes(void* target, long long count) {
  const bench::Bytes bytes(static_cast<std::uint8_t*>(target), static_cast<std::size_t>(count));
  seeded ? (*seeded)(bytes) : bitloom::SystemRandom()(bytes);
}

namespace bench {
namespace {

struct Peer {
  decltype(&mceliece348864_keypair) keypair;
  decltype(&mceliece348864_enc) enc;
  decltype(&mceliece348864_dec) dec;
};

#define BITLOOM_PEER(set)                                                                           \
  {                                                                                                 \
    "Classic-McEliece-" #set, { mceliece##set##_keypair, mceliece##set##_enc, mceliece##set##_dec } \
  }

Peer peer_for(const std::string& name) {
  const std::map<std::string, Peer> peers{BITLOOM_PEER(348864),  BITLOOM_PEER(348864f),  BITLOOM_PEER(460896),
                                          BITLOOM_PEER(460896f), BITLOOM_PEER(6688128),  BITLOOM_PEER(6688128f),
                                          BITLOOM_PEER(6960119), BITLOOM_PEER(6960119f), BITLOOM_PEER(8192128),
                                          BITLOOM_PEER(8192128f)};
  return peers.at(name);
}

struct Exchange {
  Exchange(const OurSet& ours, std::uint64_t seed)
      : public_key(ours.public_key_size), secret_key(ours.secret_key_size), ciphertext(ours.ciphertext_size) {
    ours.generate_keys(public_key, secret_key, seed);
  }

  void encapsulate(const Peer& peer) { peer.enc(ciphertext.data(), secret.data(), public_key.data()); }

  bool agrees_with(const OurSet& ours) {
    std::vector<std::uint8_t> expected(secret.size());
    ours.decapsulate(secret_key, ciphertext, expected);
    return secret == expected;
  }

  std::vector<std::uint8_t> public_key;
  std::vector<std::uint8_t> secret_key;
  std::vector<std::uint8_t> ciphertext;
  std::vector<std::uint8_t> secret = std::vector<std::uint8_t>(mceliece348864_BYTES);
};

}  // namespace

void add_libmceliece(const OurSet& ours) {
  const Peer peer = peer_for(ours.name);
  add("keygen", "libmceliece", ours.name, [=](benchmark::State& state) {
    const Exchange last(ours, timed_keys - 1);
    Exchange theirs = last;
    std::uint64_t seed = 0;
    for ([[maybe_unused]] auto iteration : state) {
      seeded.emplace(seed++);
      peer.keypair(theirs.public_key.data(), theirs.secret_key.data());
    }
    seeded.reset();
    check(state, theirs.public_key == last.public_key && theirs.secret_key == last.secret_key);
  })->Iterations(timed_keys);
  add("encaps", "libmceliece", ours.name, [=](benchmark::State& state) {
    Exchange exchange(ours, 0);
    for ([[maybe_unused]] auto iteration : state) exchange.encapsulate(peer);
    check(state, exchange.agrees_with(ours));
  })->Unit(benchmark::kMicrosecond);
  add("decaps", "libmceliece", ours.name, [=](benchmark::State& state) {
    Exchange exchange(ours, 0);
    exchange.encapsulate(peer);
    exchange.secret.assign(exchange.secret.size(), 0);
    for ([[maybe_unused]] auto iteration : state) {
      peer.dec(exchange.secret.data(), exchange.ciphertext.data(), exchange.secret_key.data());
    }
    check(state, exchange.agrees_with(ours));
  })->Unit(benchmark::kMicrosecond);
}

}  // namespace bench
