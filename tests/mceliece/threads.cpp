// ThreadSanitizer's build compiles no other file of this folder, so it keeps to one set.
#include "kem/threads.hpp"

#include <bitloom/mceliece.hpp>

namespace bitloom::test {

TEST_CASE("McEliece: single calls run on many threads with small stacks at once") {
  check_small_threads<ClassicMcEliece<mceliece::P348864, detail::Host>>();
}

TEST_CASE("McEliece: single calls run inside a host parallel_for") {
  check_parallel_for<ClassicMcEliece<mceliece::P348864, detail::Host>>();
}

TEST_CASE("McEliece: threads with a Context each run batches under the same resident keys") {
  check_shared_resident_keys<ClassicMcEliece<mceliece::P348864, detail::Host>>();
}

}  // namespace bitloom::test
