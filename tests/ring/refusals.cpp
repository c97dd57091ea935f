#include "ring/ring.hpp"

namespace bitloom::test {

TEST_CASE_TEMPLATE("an empty batch gives an empty batch", Space, BITLOOM_TEST_SPACES) {
  const CyclicRing<Space> ring(101);
  const Matrix<Space> none(0, 101);
  const Matrix<Space> one = ring.element({3});
  CHECK(same(ring.add(none, one), Bits(0, 101)));
  CHECK(same(ring.multiply(one, none), Bits(0, 101)));
  CHECK(same(ring.multiply(none, none), Bits(0, 101)));
  CHECK(same(ring.multiply_sparse(none, {1}), Bits(0, 101)));
  CHECK(same(ring.inverse(none).value_or(Matrix<Space>()), Bits(0, 101)));
}

TEST_CASE("a ring of no size, or of too great a size, is refused") {
  CHECK_REFUSES(ArgumentError, CyclicRing<>(0), "1..2^30", "not 0");
  CHECK_REFUSES(ArgumentError, CyclicRing<>(-7), "not -7");
  CHECK_REFUSES(ArgumentError, CyclicRing<>((Index{1} << 30) + 1), "not 1073741825");
  CHECK(CyclicRing<>(Index{1} << 30).size() == 1073741824);
}

TEST_CASE_TEMPLATE("operands that do not fit the ring or each other are refused", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  const CyclicRing<Space> ring(101);
  const Matrix<Space> misfit(1, 100);
  Matrix<Space> two(2, 101);
  const Bits before = Random().matrix(3, 101);
  const Window<Space> three(before);
  CHECK_REFUSES(ShapeError, ring.add(misfit, two), "add", "101 columns", "1x100");
  CHECK_REFUSES(ShapeError, ring.multiply(two, misfit), "multiply", "101 columns", "1x100");
  CHECK_REFUSES(ShapeError, ring.multiply_sparse(misfit, {1}), "multiply_sparse", "1x100");
  CHECK_REFUSES(ShapeError, ring.inverse(misfit), "inverse", "1x100");
  CHECK_REFUSES(ShapeError, ring.circulant(misfit), "circulant", "1x100");
  CHECK_REFUSES(ShapeError, ring.circulant(two), "circulant", "2x101");
  CHECK_REFUSES(ShapeError, ring.add(two, three), "equally many rows", "2x101", "3x101");
  CHECK_REFUSES(ShapeError, ring.multiply(three, two), "equally many rows", "2x101", "3x101");

  CHECK_REFUSES(ShapeError, ring.add(context, two, two, three), "result is 2x101", "3x101");
  CHECK_REFUSES(ShapeError, ring.multiply(context, two, two, three), "result is 2x101", "3x101");
  CHECK_REFUSES(ShapeError, ring.multiply_sparse(context, two, {1}, three), "result is 2x101", "3x101");
  CHECK_REFUSES(ShapeError, ring.inverse(context, two, three), "result is 2x101", "3x101");
  const MatrixView<Space> upper = three.row_range(0, 2);
  const MatrixView<Space> lower = three.row_range(1, 2);
  CHECK_REFUSES(ArgumentError, ring.add(context, upper, two, lower), "overlaps");
  CHECK_REFUSES(ArgumentError, ring.multiply(context, two, upper, lower), "overlaps");
  CHECK_REFUSES(ArgumentError, ring.multiply_sparse(context, upper, {1}, lower), "overlaps");
  CHECK_REFUSES(ArgumentError, ring.inverse(context, upper, upper), "overlaps");
  CHECK(three.holds(before));
}

}  // namespace bitloom::test
