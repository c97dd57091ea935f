// What the units of bench_mceliece share.
#pragma once

#include "support/kem_peer.hpp"

namespace bench {

void add_libmceliece(const OurSet& ours);
void add_systematic_forms();

}  // namespace bench
