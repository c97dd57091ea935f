#include "matrix/shapes.hpp"

namespace bitloom::test {

TEST_CASE_TEMPLATE("weight and equality ignore the bits around a window", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  Random random;
  for_each_shape([&](Shape shape, Layout layout) {
    const Bits bits = random.matrix(shape.rows, shape.cols);
    const Window<Space> a(bits, layout);
    CHECK(weight(context, a) == oracle::weight(bits));
    CHECK(equal(context, a, Window<Space>(bits)));
    CHECK(is_zero(context, Window<Space>(Bits(shape.rows, shape.cols), layout)));
  });
}

TEST_CASE_TEMPLATE("one bit in any corner is noticed", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for (const Shape shape : {Shape{2, 2}, {3, 64}, {3, 65}, {701, 6100}}) {
    const Matrix<Space> zero(shape.rows, shape.cols);
    for (const Index i : {Index{0}, shape.rows - 1}) {
      for (const Index j : {Index{0}, shape.cols - 1}) {
        INFO("entry (", i, ", ", j, ") of ", shape);
        Bits bits(shape.rows, shape.cols);
        bits.flip(i, j);
        const Window<Space> a(bits);
        CHECK(weight(context, a) == 1);
        CHECK_FALSE(is_zero(context, a));
        CHECK_FALSE(equal(context, a, zero));
      }
    }
  }
}

TEST_CASE_TEMPLATE("matrices of different shapes are unequal", Space, BITLOOM_TEST_SPACES) {
  const auto a = from_rows<Space>({"110", "000"});
  CHECK(weight(a) == 2);
  CHECK(is_zero(a.row_range(1, 1)));
  CHECK((a.col_range(0, 2) == from_rows<Space>({"11", "00"})));
  CHECK((a != a.col_range(0, 2)));
  CHECK((a != a.row_range(0, 1)));
  CHECK((Matrix<Space>(0, 3) != Matrix<Space>(3, 0)));
}

}  // namespace bitloom::test
