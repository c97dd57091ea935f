#include "matrix/cases.hpp"

namespace bitloom::test {
namespace {

template <class Space>
void check_inverse(Context<Space>& context, const Bits& a) {
  const std::optional<Bits> expected = oracle::solve(a, oracle::identity(a.rows()));
  on_each_backend(context, [&] {
    const Window<Space> window(a);
    const Window<Space> out(Random().matrix(a.rows(), a.cols()), Layout::tight);
    CHECK(inverse(context, window, out) == expected.has_value());
    CHECK(window.holds(a));
    CHECK(inverse(context, window, window) == expected.has_value());
    // A singular matrix leaves arbitrary bits, but only inside the window.
    CHECK(out.holds(expected ? *expected : bits_of(out)));
    CHECK(window.holds(expected ? *expected : bits_of(window)));
  });
}

template <class Space>
void check_solve(Context<Space>& context, const Bits& a, const Bits& b) {
  const std::optional<Bits> expected = oracle::solve(a, b);
  const Bits before = Random().matrix(a.cols(), b.cols());
  const Window<Space> left(a);
  const Window<Space> right(b);
  on_each_backend(context, [&] {
    const Window<Space> x(before);
    CHECK(solve(context, left, right, x) == expected.has_value());
    CHECK(x.holds(expected.value_or(before)));
  });
  CHECK(left.holds(a));
  CHECK(right.holds(b));
}

}  // namespace

TEST_CASE_TEMPLATE("singular and inconsistent are answers", Space, BITLOOM_TEST_SPACES) {
  const auto sums = from_rows<Space>({"111", "011", "001"});
  CHECK(same(inverse(sums).value_or(Matrix<Space>()), spelt({"110", "011", "001"})));

  const auto cycle = from_rows<Space>({"110", "011", "101"});
  CHECK_FALSE(inverse(cycle).has_value());
  CHECK(same(solve(cycle, from_rows<Space>({"0", "1", "1"})).value_or(Matrix<Space>()), spelt({"1", "1", "0"})));
  CHECK_FALSE(solve(cycle, from_rows<Space>({"0", "0", "1"})).has_value());
}

TEST_CASE_TEMPLATE("inverse of sizes beside each boundary, also in place", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  Random random;
  for (const Index size : around({1, 64, 128, 256, 512, 1024, 2048})) {
    CAPTURE(size);
    check_inverse(context, random.invertible(size));
  }
}

TEST_CASE_TEMPLATE("inverse of every family, singular or not", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for_each_family({{1, 1}, {70, 70}, {1100, 1100}}, [&](const Bits& a) { check_inverse(context, a); });
}

TEST_CASE_TEMPLATE("one repeated column makes a matrix singular", Space, BITLOOM_TEST_SPACES) {
  constexpr Index size = 600;
  Context<Space> context;
  const Bits a = Random().invertible(size);
  for (const Index col : {Index{1}, Index{255}, Index{256}, Index{512}, size - 1}) {
    CAPTURE(col);
    check_inverse(context, tabulate(size, size, [&](Index i, Index j) { return a.get(i, j == col ? 0 : j); }));
  }
}

TEST_CASE_TEMPLATE("solve finds the oracle's solution, or leaves x alone", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  Random random;
  for_each_case([&](const Bits& a) {
    Bits b = oracle::product(a, random.matrix(a.cols(), 67));
    check_solve(context, a, b);
    if (b.rows() == 0) return;
    // One wrong bit leaves most rank-deficient systems without a solution.
    b.flip(b.rows() - 1, b.cols() - 1);
    check_solve(context, a, b);
  });
}

TEST_CASE_TEMPLATE("solve for any number of right-hand sides", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  Random random;
  const Bits a = random.matrix(700, 650);
  for (const Index sides : {0, 1, 64, 513, 2100}) {
    CAPTURE(sides);
    check_solve(context, a, oracle::product(a, random.matrix(a.cols(), sides)));
  }
  check_solve(context, random.matrix(2300, 4400), random.matrix(2300, 3));
}

}  // namespace bitloom::test
