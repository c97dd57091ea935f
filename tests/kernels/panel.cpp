#include "support/matrices.hpp"

namespace bitloom::test {
namespace {

template <class Space>
void check_panel(Context<Space>& context, const Bits& entries, const Bits& taken) {
  INFO(entries.rows(), "x", entries.cols(), " with ", oracle::weight(taken), " rows taken");
  const oracle::Panel expected = oracle::reduce_panel(entries, taken);
  for (const Layout layout : layouts) {
    CAPTURE(layout);
    on_each_backend(context, [&] {
      const Window<Space> panel_entries(entries, layout);
      const Window<Space> panel_taken(taken, layout);
      const auto pivot_rows = resident<Space>(Indices(entries.cols(), detail::no_pivot));
      detail::run_reduce_panel(context, {panel_entries, panel_taken, pivot_rows.data()});
      CHECK(same(fetched<Space>(pivot_rows.data(), entries.cols()), expected.pivot_rows));
      CHECK(panel_taken.holds(expected.taken));
      CHECK(panel_entries.holds(expected.entries));
    });
  }
}

template <class Space>
void check_panel(Context<Space>& context, const Bits& entries) {
  check_panel(context, entries, Bits(1, entries.rows()));
}

template <class Predicate>
Bits rows_where(Index rows, const Predicate& holds) {
  return tabulate(1, rows, [&](Index /*zero*/, Index row) { return holds(row); });
}

}  // namespace

TEST_CASE_TEMPLATE("panel: rows beside each boundary", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  Random random;
  for (const Index rows : around({2, 8, 32, 64, 128, 256, 288, 320, 512, 576, 1024, 2048, 4096})) {
    for (const Index cols : {Index{40}, detail::panel_width<Space>}) check_panel(context, random.matrix(rows, cols));
  }
}

TEST_CASE_TEMPLATE("panel: columns beside each boundary", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  Random random;
  for (const Index cols : around({2, 8, 32, 64, 128, 192, 256, 384, 512})) {
    if (cols > detail::panel_width<Space>) continue;
    for (const Index rows : {Index{20}, cols, Index{700}}) check_panel(context, random.matrix(rows, cols));
  }
}

TEST_CASE_TEMPLATE("panel: every family, with and without rows taken", Space, BITLOOM_TEST_SPACES) {
  constexpr Index width = detail::panel_width<Space>;
  Context<Space> context;
  Random random;
  for (const Family& family : families()) {
    INFO(family.name);
    for (const Shape shape : {Shape{100, width}, {width, width}, {1300, 70}, {1300, width - 3}, {3100, width}}) {
      const Bits entries = family.make(random, shape.rows, shape.cols);
      check_panel(context, entries);
      check_panel(context, entries, random.matrix(1, shape.rows));
    }
  }
}

TEST_CASE_TEMPLATE("panel: taken rows are reduced but never chosen", Space, BITLOOM_TEST_SPACES) {
  constexpr Index rows = 2200;
  Context<Space> context;
  const Bits entries = Random().matrix(rows, detail::panel_width<Space>);
  for (const Index count : {Index{1}, Index{63}, Index{256}, Index{1025}, rows - 100, rows - 1, rows}) {
    check_panel(context, entries, rows_where(rows, [&](Index row) { return row < count; }));
    check_panel(context, entries, rows_where(rows, [&](Index row) { return row >= rows - count; }));
  }
  check_panel(context, entries, rows_where(rows, [](Index row) { return row % 7 != 0; }));
}

TEST_CASE_TEMPLATE("panel: one pivot beside the end of a round of candidates", Space, BITLOOM_TEST_SPACES) {
  constexpr Index width = detail::panel_width<Space>;
  Context<Space> context;
  const Bits dense = Random().matrix(1300, width);
  for (const Index row : around({width, width + 32, width + 64, 2 * (width + 32), 2 * (width + 64), 1298})) {
    for (const Index col : {Index{0}, Index{100}, width - 1}) {
      INFO("column ", col, " is zero above row ", row);
      check_panel(context, tabulate(1300, width, [&](Index i, Index j) {
                    return j == col && i <= row ? i == row : dense.get(i, j);
                  }));
    }
  }
}

TEST_CASE_TEMPLATE("panel: pivots far apart in a very tall panel", Space, BITLOOM_TEST_SPACES) {
  constexpr Index rows = 70001;
  Context<Space> context;
  Random random;
  const Bits dense = random.matrix(rows, 130);
  check_panel(context, tabulate(rows, 130, [&](Index i, Index j) { return i % 1000 == 0 && dense.get(i, j); }));
  check_panel(context, tabulate(rows, 130, [&](Index i, Index j) { return dense.get(i / 5000, j); }),
              random.matrix(1, rows));
}

}  // namespace bitloom::test
