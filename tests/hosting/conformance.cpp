#include <bitloom/conformance.hpp>

#include "support/refusal.hpp"
#include "support/spaces.hpp"

namespace bitloom::test {

TEST_CASE_TEMPLATE("each of our back ends passes the conformance check", Space, BITLOOM_TEST_SPACES) {
  for (int skipped = 0; skipped < detail::Backends::size; ++skipped) {
    CAPTURE(skipped);
    Context<Space> context;
    detail::state_of(context).skipped_backends = skipped;
    CHECK_NOTHROW(check_conformance(context));
    CHECK(context.kernels_used().size() >= 3);
  }
}

TEST_CASE_TEMPLATE("the conformance check names each fault of a back end", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  faulty::fault = faulty::Fault::never_adds;
  CHECK_REFUSES(Error, check_conformance(context), "multiply-add is wrong for 1x1 times 1x");
  faulty::fault = faulty::Fault::writes_past_window;
  CHECK_REFUSES(Error, check_conformance(context), "transpose is wrong for 1x1");
  faulty::fault = faulty::Fault::finds_no_pivot;
  CHECK_REFUSES(Error, check_conformance(context), "panel is wrong for 3x");
  faulty::fault = faulty::Fault::none;
}

}  // namespace bitloom::test
