#include <utility>

#include "matrix/cases.hpp"

namespace bitloom::test {

TEST_CASE_TEMPLATE("a factorisation solves as the matrix does, in any Context", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  Random random;
  for_each_family({{0, 3}, {3, 0}, {7, 9}, {130, 70}, {600, 1100}, {1100, 600}}, [&](const Bits& a) {
    const Factorization<Space> factors(Window<Space>{a});
    CHECK(same(factors.pivots(), oracle::echelon_form(a).pivots));
    for (const Bits& b : {oracle::product(a, random.matrix(a.cols(), 67)), random.matrix(a.rows(), 1)}) {
      const std::optional<Bits> expected = oracle::solve(a, b);
      const Bits before = random.matrix(a.cols(), b.cols());
      const Window<Space> x(before);
      CHECK(solve(context, factors, Window<Space>(b), x) == expected.has_value());
      CHECK(x.holds(expected.value_or(before)));
    }
  });
}

TEST_CASE_TEMPLATE("a factorisation outlives its matrix, copies, and moves", Space, BITLOOM_TEST_SPACES) {
  Factorization first(from_rows<Space>({"1101", "1110", "0011"}));
  const Factorization copy = first;
  const Factorization moved = std::move(first);
  CHECK(first.cols() == 0);  // NOLINT(bugprone-use-after-move)
  CHECK(moved.rank() == 2);
  CHECK(same(solve(copy, from_rows<Space>({"0", "1", "1"})).value_or(Matrix<Space>()), spelt({"0", "0", "1", "0"})));
  CHECK_FALSE(solve(moved, from_rows<Space>({"0", "0", "1"})).has_value());
  CHECK_REFUSES(ShapeError, solve(moved, identity<Space>(2)), "A is 3x4 and B is 2x2");
}

}  // namespace bitloom::test
