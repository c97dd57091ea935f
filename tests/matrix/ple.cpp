#include "matrix/cases.hpp"

namespace bitloom::test {

TEST_CASE_TEMPLATE("PLE takes the first row that can serve, and moves no other", Space, BITLOOM_TEST_SPACES) {
  const auto a = from_rows<Space>({"0011", "0010", "1101", "1110"});
  const auto factors = ple(a);
  CHECK(same(factors.rows, {2, 0, 1, 3}));
  CHECK(same(factors.pivots, {0, 2, 3}));
  CHECK(same(factors.lower, spelt({"100", "010", "011", "110"})));
  CHECK(same(factors.echelon, spelt({"1101", "0011", "0001"})));
  CHECK((permute_rows(a, factors.rows) == factors.lower * factors.echelon));
}

TEST_CASE_TEMPLATE("PLE agrees with the oracle's triangular factors", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for_each_case([&](const Bits& a) {
    const oracle::Ple expected = oracle::ple(a);
    const Window<Space> window(a);
    on_each_backend(context, [&] {
      const auto factors = ple(context, window);
      CHECK(same(factors.rows, expected.rows));
      CHECK(same(factors.pivots, expected.pivots));
      CHECK(same(factors.lower, expected.lower));
      CHECK(same(factors.echelon, expected.echelon));
    });
    CHECK(window.holds(a));
  });
}

}  // namespace bitloom::test
