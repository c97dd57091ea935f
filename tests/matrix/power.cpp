#include <limits>

#include "support/matrices.hpp"

namespace bitloom::test {

TEST_CASE_TEMPLATE("a power is the repeated product", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  Random random;
  for (const Index size : {0, 1, 70}) {
    const Bits a = random.matrix(size, size);
    const Window<Space> base(a);
    const Window<Space> out(random.matrix(size, size));
    Bits expected = oracle::identity(size);
    for (Index exponent = 0; exponent < 20; ++exponent, expected = oracle::product(expected, a)) {
      INFO(size, " to the ", exponent);
      power(context, base, exponent, out);
      CHECK(out.holds(expected));
    }
  }
}

TEST_CASE_TEMPLATE("the largest exponent works, and a negative one is refused", Space, BITLOOM_TEST_SPACES) {
  // A rotation of five places; 2^63 - 1 is 2 mod 5.
  const auto rotation = circulant(from_rows<Space>({"01000"}));
  CHECK((power(rotation, std::numeric_limits<Index>::max()) == circulant(from_rows<Space>({"00100"}))));
  CHECK_REFUSES(ArgumentError, power(rotation, -1), "-1", "invert");
  CHECK_REFUSES(ShapeError, power(Matrix<Space>(2, 3), 2), "square", "2x3");
  Context<Space> context;
  Matrix<Space> both = rotation;
  CHECK_REFUSES(ArgumentError, power(context, both, 2, both), "overlaps");
}

}  // namespace bitloom::test
