#include "support/matrices.hpp"

namespace bitloom::test {
namespace {

template <class Space>
void check_transpose(Context<Space>& context, Shape shape) {
  CAPTURE(shape);
  Random random;
  const Bits a = random.matrix(shape.rows, shape.cols);
  const Bits before = random.matrix(shape.cols, shape.rows);
  const Bits expected = oracle::transpose(a);
  for (const Layout from : layouts) {
    const Window<Space> source(a, from);
    for (const Layout to : layouts) {
      INFO("from ", from, " to ", to);
      on_each_backend(context, [&] {
        const Window<Space> out(before, to);
        transpose(context, source, out);
        CHECK(out.holds(expected));
      });
    }
    CHECK(source.holds(a));
  }
}

}  // namespace

TEST_CASE_TEMPLATE("transpose: each dimension beside each boundary", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for (const Index size : around({1, 8, 32, 64, 128, 256, 512, 1024, 2048, 4096})) {
    for (const Index other : {0, 1, 70, 520}) {
      check_transpose(context, {size, other});
      check_transpose(context, {other, size});
    }
  }
}

TEST_CASE_TEMPLATE("transpose: squares beside each boundary", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for (const Index size : around({8, 64, 128, 256, 512, 1024})) check_transpose(context, {size, size});
}

TEST_CASE_TEMPLATE("transpose: random and larger shapes", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  Random random;
  for (int trial = 0; trial < 50; ++trial) check_transpose(context, {random.size(12), random.size(12)});
  for (const Shape shape : {Shape{2600, 3100}, {70001, 3}, {3, 70001}}) check_transpose(context, shape);
}

}  // namespace bitloom::test
