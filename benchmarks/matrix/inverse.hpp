// Timing an inverse, which is also the yardstick of OLSC's key generation.
#pragma once

#include <bitloom/matrix.hpp>

#include "matrix/inputs.hpp"
#include "support/harness.hpp"

namespace bench {

template <class Space>
void time_inverse(benchmark::State& state, bitloom::Context<Space>& context, const Problem& problem) {
  const auto a = bitloom::random_invertible<Space>(problem.rows, 1);
  bitloom::Matrix<Space> out(problem.rows, problem.rows);
  bool invertible = false;
  measure(state, context, [&] { invertible = inverse(context, a, out); });
  check(state, invertible && is_product(a, out, bitloom::identity<Space>(problem.rows)));
  // Input, result and work space, in units of the packed matrix.
  const Index held = 2 * a.rows() * a.view().stride() * Index{sizeof(bitloom::Word)} + context.workspace_bytes();
  state.counters["memory"] = static_cast<double>(held) * 8 / static_cast<double>(a.rows() * a.cols());
}

}  // namespace bench
