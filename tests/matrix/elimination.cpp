#include "matrix/cases.hpp"

namespace bitloom::test {

TEST_CASE_TEMPLATE("the block width changes neither the pivots nor a solution", Space, BITLOOM_TEST_SPACES) {
  constexpr Index panel = detail::panel_width<Space>;
  Context<Space> context;
  Random random;
  for_each_family({{3 * panel + 30, 4 * panel + 70}}, [&](const Bits& a) {
    const oracle::Ple expected = oracle::ple(a);
    const Bits x = random.matrix(std::ssize(expected.pivots), 70);
    const Bits b = oracle::product(oracle::select_columns(a, expected.pivots), x);
    const Bits x_above_zeros =
        tabulate(a.rows(), x.cols(), [&](Index i, Index j) { return i < x.rows() && x.get(i, j); });
    for (const Index block_width : {panel, 2 * panel, 3 * panel, a.cols()}) {
      CAPTURE(block_width);
      on_each_backend(context, [&] {
        const Window<Space> factors(a);
        const detail::Elimination<Space> elimination(context, factors, block_width);
        CHECK(same(elimination.pivots(), expected.pivots));
        CHECK(same(elimination.whole_row_order(), expected.rows));

        const Window<Space> right(b);
        elimination.forward_substitute(right);
        elimination.back_substitute(right.row_range(0, elimination.rank()), [](Index /*col*/) { return Index{0}; });
        CHECK(right.holds(x_above_zeros));
      });
    }
  });
}

}  // namespace bitloom::test
