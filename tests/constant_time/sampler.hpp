// BIKE's sampler keeps the upper half of a product, which marks reach only through carries. MemorySanitizer follows
// none, so the candidates are marked again before their first use. This must come before the rest of BIKE.
#pragma once

#include "constant_time/marks.hpp"

#ifdef BITLOOM_TEST_MEMORY_SANITIZER
#include <bitloom/bike/sampler.hpp>
#include <bitloom/kernels/engine.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

template <>
inline void CallingThread::each(Index count, const bike::ReplaceRepeats& body) const {
  test::mark_secret(body.slots.data, count * body.slots.weight * sizeof *body.slots.data);
  for (Index list = 0; list < count; ++list) body(list);
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
#endif
