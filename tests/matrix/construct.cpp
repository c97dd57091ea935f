#include <cstdlib>
#include <set>

#include "matrix/shapes.hpp"

namespace bitloom::test {

TEST_CASE_TEMPLATE("zero and identity fill any window", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for_each_shape([&](Shape shape, Layout layout) {
    const Window<Space> out(Random().matrix(shape.rows, shape.cols), layout);
    fill_identity(context, out);
    CHECK(out.holds(tabulate(shape.rows, shape.cols, [](Index i, Index j) { return i == j; })));
    fill_zero(context, out);
    CHECK(out.holds(Bits(shape.rows, shape.cols)));
  });
  for (const Index size : around({1, 64})) CHECK(same(identity<Space>(size), oracle::identity(size)));
}

TEST_CASE_TEMPLATE("random bits depend on the seed and their position alone", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  const Bits whole = bits_of(random_matrix<Kokkos::DefaultHostExecutionSpace>(701, 6100, 5));
  for_each_shape([&](Shape shape, Layout layout) {
    const Window<Space> out(Random().matrix(shape.rows, shape.cols), layout);
    fill_random(context, 5, out);
    CHECK(out.holds(Bits(whole.row(0), shape.rows, shape.cols, whole.row_words())));
  });
}

TEST_CASE_TEMPLATE("random matrices are balanced and unrelated, and have nearly full rank", Space,
                   BITLOOM_TEST_SPACES) {
  constexpr Index size = 1000;
  const Bits a = bits_of(random_matrix<Space>(size, size, 0));
  const Bits b = bits_of(random_matrix<Space>(size, size, 1));
  // The weight of size^2 fair bits has a standard deviation of size / 2.
  for (const Bits& bits : {a, b, oracle::sum(a, b), oracle::sum(a, oracle::transpose(b))}) {
    CHECK(std::abs(oracle::weight(bits) - size * size / 2) < 3 * size);
    CHECK(oracle::echelon_form(bits).rank() > size - 6);
  }
}

TEST_CASE_TEMPLATE("a random invertible matrix has full rank, and is the same on every space", Space,
                   BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for (const Index size : {0, 1, 2, 64, 65, 530}) {
    CAPTURE(size);
    const Bits expected = bits_of(random_invertible<Kokkos::DefaultHostExecutionSpace>(size, 3));
    CHECK(oracle::echelon_form(expected).rank() == size);
    const Window<Space> out(Random().matrix(size, size));
    fill_random_invertible(context, 3, out);
    CHECK(out.holds(expected));
  }
}

TEST_CASE_TEMPLATE("the seeds reach all six invertible 2x2 matrices", Space, BITLOOM_TEST_SPACES) {
  std::set<Word> seen;
  for (Word seed = 0; seed < 50; ++seed) {
    const Bits a = bits_of(random_invertible<Space>(2, seed));
    seen.insert(a.row(0)[0] << 2 | a.row(1)[0]);
  }
  CHECK((seen == std::set<Word>{0b0110, 0b0111, 0b1001, 0b1011, 0b1101, 0b1110}));
}

TEST_CASE_TEMPLATE("each row of a circulant is the last one rotated to the right", Space, BITLOOM_TEST_SPACES) {
  CHECK(same(circulant(from_rows<Space>({"1101"})), spelt({"1101", "1110", "0111", "1011"})));
  Context<Space> context;
  Random random;
  for (const Index size : around({1, 64, 128, 2100})) {
    CAPTURE(size);
    const Bits first = random.matrix(1, size);
    const Window<Space> out(random.matrix(size, size));
    fill_circulant(context, Window<Space>(first, Layout::tight), out);
    CHECK(out.holds(tabulate(size, size, [&](Index i, Index j) { return first.get(0, (j + size - i) % size); })));
  }
}

TEST_CASE_TEMPLATE("from_rows reads column 0 first, and names a bad row", Space, BITLOOM_TEST_SPACES) {
  CHECK(same(from_rows<Space>({"100", "011"}), tabulate(2, 3, [](Index i, Index j) { return (i == 0) == (j == 0); })));
  CHECK(same(from_rows<Space>({}), Bits(0, 0)));
  CHECK(same(from_rows<Space>({"", ""}), Bits(2, 0)));
  CHECK_REFUSES(ShapeError, from_rows<Space>({"100", "01"}), "row 1", "2 entries");
  CHECK_REFUSES(ArgumentError, from_rows<Space>({"10", "01", "12"}), "row 2", "0 and 1");
}

}  // namespace bitloom::test
