// ThreadSanitizer's build compiles no other file of this folder, so it keeps to one set.
#include "kem/threads.hpp"

#include <bitloom/bike.hpp>

namespace bitloom::test {

TEST_CASE("BIKE: single calls run on many threads with small stacks at once") {
  check_small_threads<Bike<bike::L1, detail::Host>>();
}

TEST_CASE("BIKE: single calls run inside a host parallel_for") { check_parallel_for<Bike<bike::L1, detail::Host>>(); }

TEST_CASE("BIKE: threads with a Context each run batches under the same resident keys") {
  check_shared_resident_keys<Bike<bike::L1, detail::Host>>();
}

}  // namespace bitloom::test
