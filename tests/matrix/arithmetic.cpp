#include "matrix/shapes.hpp"

namespace bitloom::test {

TEST_CASE_TEMPLATE("the one-line forms of arithmetic", Space, BITLOOM_TEST_SPACES) {
  const auto a = from_rows<Space>({"110", "011"});
  const auto b = from_rows<Space>({"10", "11", "11"});
  CHECK(same(a + from_rows<Space>({"011", "011"}), spelt({"101", "000"})));
  CHECK(same(transpose(a), spelt({"10", "11", "01"})));
  CHECK(same(a * b, spelt({"01", "00"})));
  CHECK(same(multiply_vector(a, from_rows<Space>({"011"})), spelt({"10"})));

  auto c = identity<Space>(2);
  multiply_add(a, b, c);
  CHECK(same(c, spelt({"11", "01"})));
  c += identity<Space>(2);
  CHECK(same(c, spelt({"01", "00"})));
}

TEST_CASE_TEMPLATE("add, also in place", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  Random random;
  for_each_shape([&](Shape shape, Layout layout) {
    const Bits first = random.matrix(shape.rows, shape.cols);
    const Bits second = random.matrix(shape.rows, shape.cols);
    const Bits sum = oracle::sum(first, second);
    const Window<Space> a(first, layout);
    const Window<Space> b(second);
    const Window<Space> out(random.matrix(shape.rows, shape.cols), layout);
    add(context, a, b, out);
    CHECK(out.holds(sum));
    add(context, a, b, a);
    CHECK(a.holds(sum));
    add(context, a, b, b);
    CHECK(b.holds(first));
    add(context, a, a, a);
    CHECK(a.holds(Bits(shape.rows, shape.cols)));
  });
}

TEST_CASE_TEMPLATE("matrix times vector", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  Random random;
  const auto check = [&](Shape shape, Layout layout) {
    const Bits a = random.matrix(shape.rows, shape.cols);
    const Bits x = random.matrix(1, shape.cols);
    const Window<Space> y(random.matrix(1, shape.rows), layout);
    soil_workspace(context);
    multiply_vector(context, Window<Space>(a, layout), Window<Space>(x, layout), y);
    CHECK(y.holds(oracle::product(x, oracle::transpose(a))));
  };
  for_each_shape(check);
  // Rows are cut into pieces of 64 words on a device, and of 4096 on the host.
  for (const Index cols : around({Index{64} * 64, Index{64} * 4096})) {
    CAPTURE(cols);
    check({20, cols}, Layout::tight);
  }
  for (const Index rows : around({64, 128})) {
    CAPTURE(rows);
    check({rows, 70}, Layout::odd);
  }
}

}  // namespace bitloom::test
