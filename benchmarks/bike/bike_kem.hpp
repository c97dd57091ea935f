// The peer awslabs/bike-kem. Its levels have the same symbols, so each is a library of its own, loaded at run time.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <dlfcn.h>
#include <stdexcept>
#include <string>

#include "support/kem_peer.hpp"

namespace bench {

/// It draws from rand(), which is cheaper than the operating system's generator that our calls use.
class BikeKem {
 public:
  /// The library stays loaded.
  explicit BikeKem(const std::string& path) {
    void* const library = require_loaded(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL));
    keypair = function<decltype(keypair)>(library, "crypto_kem_keypair");
    enc = function<decltype(enc)>(library, "crypto_kem_enc");
    dec = function<decltype(dec)>(library, "crypto_kem_dec");
    // Without this call it runs its portable code.
    function<void (*)()>(library, "cpu_features_init")();
  }

  int (*keypair)(std::uint8_t* public_key, std::uint8_t* secret_key) = nullptr;
  int (*enc)(std::uint8_t* ciphertext, std::uint8_t* secret, const std::uint8_t* public_key) = nullptr;
  int (*dec)(std::uint8_t* secret, const std::uint8_t* ciphertext, const std::uint8_t* secret_key) = nullptr;

 private:
  static void* require_loaded(void* address) {
    if (address != nullptr) return address;
    throw std::runtime_error(std::string("cannot load bike-kem: ") + dlerror() +
                             "\nhint: BITLOOM_BIKE_KEM must name a folder with libbike-L1.so, libbike-L3.so and "
                             "libbike-L5.so; unset it to run without that peer");
  }

  template <class Pointer>
  static Pointer function(void* library, const char* name) {
    return reinterpret_cast<Pointer>(require_loaded(dlsym(library, name)));
  }
};

/// Adds nothing unless BITLOOM_BIKE_KEM names the folder of the libraries.
inline void add_bike_kem(const OurSet& ours) {
  const char* const folder = std::getenv("BITLOOM_BIKE_KEM");
  if (folder == nullptr) return;
  const BikeKem peer(std::string(folder) + "/libbike" + ours.name.substr(ours.name.find('-')) + ".so");
  const auto add_keygen = [&](const std::string& operation, bool then_decapsulate) {
    add(operation, "bike-kem", ours.name, [=](benchmark::State& state) {
      PeerExchange exchange(ours, 0);
      exchange.encapsulate(peer);
      for ([[maybe_unused]] auto iteration : state) {
        peer.keypair(exchange.public_key.data(), exchange.secret_key.data());
        // The ciphertext is for another key, and rejecting it takes the same time as accepting it.
        if (then_decapsulate) exchange.decapsulate(peer);
      }
      if (then_decapsulate) check(state, exchange.agrees_with(ours));
      exchange.encapsulate(peer);
      check(state, exchange.agrees_with(ours));
    })->Unit(benchmark::kMicrosecond);
  };
  add_keygen("keygen", false);
  add_peer_sessions("bike-kem", peer, ours);
  add_keygen("client", true);
}

}  // namespace bench
