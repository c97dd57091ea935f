#include "matrix/cases.hpp"

namespace bitloom::test {
namespace {

template <class Space>
void check_echelon_form(Context<Space>& context, const Bits& a) {
  const oracle::Echelon expected = oracle::echelon_form(a);
  on_each_backend(context, [&] {
    const Window<Space> window(a);
    CHECK(rank(context, window) == expected.rank());
    CHECK(window.holds(a));
    CHECK(same(echelonize(context, window), expected.pivots));
    CHECK(window.holds(expected.matrix));
  });
}

}  // namespace

TEST_CASE_TEMPLATE("the one-line forms on a small parity-check matrix", Space, BITLOOM_TEST_SPACES) {
  const auto h = from_rows<Space>({"00111", "11010", "11101"});
  const Bits reduced = spelt({"11010", "00111", "00000"});
  CHECK(rank(h) == 2);
  CHECK(same(nullspace(h), spelt({"11000", "10110", "00101"})));

  const auto echelon = echelon_form(h);
  CHECK(same(echelon.matrix, reduced));
  CHECK(same(echelon.pivots, {0, 2}));

  const auto recorded = echelon_form_with_transform(h);
  CHECK(same(recorded.matrix, reduced));
  CHECK(same(recorded.pivots, {0, 2}));
  CHECK(same(recorded.transform, spelt({"010", "011", "111"})));

  const auto systematic = systematic_form(h);
  CHECK(same(systematic.matrix, spelt({"10110", "01011"})));
  CHECK(same(systematic.columns, {0, 2, 1, 3, 4}));
}

TEST_CASE_TEMPLATE("rank and echelon form agree with the oracle", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for_each_case([&](const Bits& a) { check_echelon_form(context, a); });
}

TEST_CASE_TEMPLATE("rank and echelon form across several of a GPU's blocks", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for_each_family({{2300, 4400}}, [&](const Bits& a) { check_echelon_form(context, a); });
  Random random;
  for (const Index size : around({2048})) check_echelon_form(context, random.matrix(size, size));
  check_echelon_form(context, random.matrix(4300, 6300));
}

TEST_CASE_TEMPLATE("the transform is the right half of the echelon form of [A | I]", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  Random random;
  for_each_case([&](const Bits& a) {
    const oracle::Echelon expected = oracle::echelon_form(a);
    const Bits both = oracle::echelon_form(oracle::beside(a, oracle::identity(a.rows()))).matrix;
    const Bits expected_transform = oracle::block(both, 0, a.cols(), a.rows(), a.rows());
    on_each_backend(context, [&] {
      const Window<Space> window(a);
      const Window<Space> transform(random.matrix(a.rows(), a.rows()));
      CHECK(same(echelonize(context, window, transform), expected.pivots));
      CHECK(window.holds(expected.matrix));
      CHECK(transform.holds(expected_transform));
    });
  });
}

TEST_CASE_TEMPLATE("systematic form and nullspace agree with the oracle", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for_each_case([&](const Bits& a) {
    const oracle::Echelon echelon = oracle::echelon_form(a);
    const Indices columns = echelon.systematic_order();
    const Bits systematic =
        oracle::select_columns(oracle::block(echelon.matrix, 0, 0, echelon.rank(), a.cols()), columns);
    const Bits basis = echelon.nullspace();
    const Window<Space> window(a);
    on_each_backend(context, [&] {
      const auto form = systematic_form(context, window);
      CHECK(same(form.columns, columns));
      CHECK(same(form.matrix, systematic));
      CHECK(same(nullspace(context, window), basis));
    });
    CHECK(window.holds(a));
  });
}

}  // namespace bitloom::test
