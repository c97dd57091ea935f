// bench_mceliece: the ten sets, and the constant-time systematic form of their five shapes.
#include <bitloom/mceliece.hpp>

#include "mceliece/parts.hpp"
#include "support/kem.hpp"

namespace bench {
namespace {

template <class Parameters, class Space>
using Scheme = bitloom::ClassicMcEliece<Parameters, Space>;

template <class Parameters>
void add_set() {
  add_kem<Scheme, Parameters>({.keygen = {8, 1024}, .encaps = {8192, 1 << 21}, .decaps = {1024, 1 << 19}});
#ifdef BITLOOM_BENCH_LIBMCELIECE
  using Kem = Scheme<Parameters, Kokkos::DefaultHostExecutionSpace>;
  add_libmceliece(
      {std::string(Kem::name), Kem::PublicKey::size, Kem::SecretKey::size, Kem::Ciphertext::size,
       [](Bytes public_key, Bytes secret_key, std::uint64_t seed) {
         Kem::generate_keys(public_key, secret_key, bitloom::SeededRandom(seed));
       },
       [](Bytes secret_key, Bytes ciphertext, Bytes secret) { Kem::decapsulate(secret_key, ciphertext, secret); }});
#endif
}

template <class... Parameters>
void add_sets() {
  (add_set<Parameters>(), ...);
}

}  // namespace

void register_benchmarks() {
  using namespace bitloom::mceliece;
  add_sets<P348864, P348864f, P460896, P460896f, P6688128, P6688128f, P6960119, P6960119f, P8192128, P8192128f>();
  add_systematic_forms();
}

}  // namespace bench
