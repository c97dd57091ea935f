#include "matrix/items.hpp"

namespace bitloom::test {
namespace {

/// A user's kernel: for each A and B, the echelon form of A, and A X where A X = B has a solution.
template <class Space, int rows, int cols, int sides>
struct SmallSystem {
  MatrixBatchView<Space> a;
  MatrixBatchView<Space> b;
  MatrixBatchView<Space> x;
  Index* ranks;
  /// Gains a bit for each thing that disagrees inside the kernel.
  Index* faults;

  KOKKOS_FUNCTION void operator()(Index k) const {
    SmallMatrix<rows, cols> left(a[k]);
    const SmallMatrix<rows, sides> right(b[k]);
    SmallMatrix<cols, sides> solution(x[k]);
    const bool solved = solve(left, right, solution);
    solution.copy_to(x[k]);
    ranks[k] = rank(left);
    faults[k] = static_cast<Index>(solved != (left * solution + right == SmallMatrix<rows, sides>()));
    faults[k] += 2 * static_cast<Index>(echelonize(left) != ranks[k]);
    left.copy_to(a[k]);
  }
};

template <class Space, int rows, int cols, int sides>
void check_small_systems() {
  Random random;
  const Items a = one_of_each_family(random, {rows, cols});
  Items b;
  Items forms;
  Items solutions;
  Indices true_ranks;
  for (const Bits& item : a) {
    b.push_back(b.size() % 2 == 0 ? oracle::product(item, random.matrix(cols, sides)) : random.matrix(rows, sides));
    solutions.push_back(oracle::solve(item, b.back()).value_or(Bits(cols, sides)));
    forms.push_back(oracle::echelon_form(item).matrix);
    true_ranks.push_back(oracle::echelon_form(item).rank());
  }
  const Index count = std::ssize(a);
  const BatchWindow<Space> left(a);
  const BatchWindow<Space> right(b);
  const BatchWindow<Space> x(random_items(random, count, {cols, sides}));
  const auto ranks = resident<Space>(Indices(count, -1));
  const auto faults = resident<Space>(Indices(count, -1));
  Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, count),
                       SmallSystem<Space, rows, cols, sides>{left, right, x, ranks.data(), faults.data()});
  CHECK(left.holds(forms));
  CHECK(x.holds(solutions));
  CHECK(same(fetched<Space>(ranks.data(), count), true_ranks));
  CHECK(same(fetched<Space>(faults.data(), count), Indices(count, 0)));
}

}  // namespace

TEST_CASE_TEMPLATE("small matrices give the oracle's answers inside a kernel", Space, BITLOOM_TEST_SPACES) {
  check_small_systems<Space, 7, 9, 1>();
  check_small_systems<Space, 72, 144, 3>();
  check_small_systems<Space, 100, 300, 70>();
}

TEST_CASE("a small matrix is inverted in place, or becomes zero") {
  const auto given = from_rows<detail::Host>({"111", "011", "001"});
  SmallMatrix<3, 3> a(given.view());
  a.row(0)[0] |= Word{1} << 40;
  CHECK(inverse(a, a));
  HostMatrix out(3, 3);
  a.copy_to(out.view());
  CHECK(same(out, spelt({"110", "011", "001"})));
  a.set(2, 2, false);
  CHECK_FALSE(inverse(a, a));
  CHECK((a == SmallMatrix<3, 3>()));
  a.flip(1, 2);
  CHECK(a.get(1, 2));
  CHECK((a != SmallMatrix<3, 3>()));
}

TEST_CASE("a small matrix takes and gives only the corner that it shares with a window") {
  const Window<detail::Host> wide(spelt({"1111", "1011"}));
  const SmallMatrix<3, 3> corner(wide.view());
  const Window<detail::Host> tall(spelt({"00", "11", "11", "11"}));
  corner.copy_to(tall.view());
  CHECK(tall.holds(spelt({"11", "10", "00", "11"})));
  CHECK(corner.row(0)[0] == 7);
}

}  // namespace bitloom::test
