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
  add_kem<Scheme, Parameters>(KeygenTime::varies_with_seed,
                              {.keygen = {8, 1024}, .encaps = {8192, 1 << 21}, .decaps = {1024, 1 << 19}});
#ifdef BITLOOM_BENCH_LIBMCELIECE
  add_libmceliece(our_set<Scheme<Parameters, Kokkos::DefaultHostExecutionSpace>>());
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
