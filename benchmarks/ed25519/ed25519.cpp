// Ed25519 and X25519 on batches of COUNT items. Messages have 64 bytes.
#include <string>
#include <utility>

#include "ed25519/load.hpp"
#include "support/loads.hpp"
#ifdef BITLOOM_CRYPTO_PEERS
#include "ed25519/peers.hpp"
#endif

void bench::register_benchmarks() {
  constexpr std::pair<const char*, Operation> operations[] = {
      {"keygen", Operation::keygen},         {"sign", Operation::sign},
      {"verify", Operation::verify},         {"verify_one_key", Operation::verify_one_key},
      {"add_scalar", Operation::add_scalar}, {"add_scalar_public", Operation::add_scalar_public},
      {"exchange", Operation::exchange},     {"x25519", Operation::x25519}};
  for (const auto& [name, operation] : operations) {
    for (const Index count : {1, 256, 1024, 4096, 16384, 1 << 20})
      add_load<CurveLoad>(name, std::to_string(count), operation, count, 1 << 16);
#ifdef BITLOOM_CRYPTO_PEERS
    add_peers(name, operation);
#endif
  }
}
