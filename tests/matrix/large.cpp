// Matrices beyond the oracle's reach: thin ones whose bits a 32-bit number cannot count, and large squares.
#include "support/allocations.hpp"
#include "support/matrices.hpp"

namespace bitloom::test {
namespace {

constexpr Index two_to_32 = Index{1} << 32;

/// Fetches only the columns that it compares.
template <class Space>
Verdict has_columns(const Matrix<Space>& a, Index first_col, const Bits& expected) {
  return same(extract_block(a, 0, first_col, a.rows(), expected.cols()), expected);
}

/// A times each column of `x`, by the host's plain loops.
Bits times_columns(const Bits& a, const Bits& x) { return images(a, oracle::transpose(x)); }

}  // namespace

TEST_CASE_TEMPLATE("one row of more than 2^32 bits", Space, BITLOOM_TEST_SPACES) {
  constexpr Index cols = two_to_32 + 200;
  const Bits tail = Random().matrix(1, 300);
  Matrix<Space> a(1, cols);
  insert_block(Window<Space>(tail).view(), 0, cols - 300, a);
  CHECK(has_columns(a, cols - 300, tail));
  CHECK(weight(a) == oracle::weight(tail));
  CHECK(same(bits_of(a.col_range(two_to_32, 200)), oracle::block(tail, 0, 100, 1, 200)));

  Matrix<Space> b = random_matrix<Space>(1, cols, 1);
  const Bits random_tail = bits_of(extract_block(b, 0, cols - 300, 1, 300));
  CHECK_FALSE((b.col_range(0, 200) == b.col_range(two_to_32, 200)));
  CHECK(same(multiply_vector(a, b), images(tail, random_tail)));
  b += a;
  CHECK(has_columns(b, cols - 300, oracle::sum(random_tail, tail)));
}

TEST_CASE_TEMPLATE("a weight of more than 2^32", Space, BITLOOM_TEST_SPACES) {
  constexpr Index words = two_to_32 / word_bits / 4 + 1;
  const Kokkos::View<Word**, Kokkos::LayoutRight, typename Space::memory_space> ones(
      Kokkos::view_alloc(Kokkos::WithoutInitializing, "test::ones"), 4, words);
  Kokkos::deep_copy(ones, ~Word{0});
  CHECK(weight(ConstMatrixView<Space>(ones, words * word_bits - 1)) == two_to_32 + 4 * 63);
}

TEST_CASE_TEMPLATE("products and transposes of thin matrices of more than 2^32 bits", Space, BITLOOM_TEST_SPACES) {
  constexpr Index thin = 500;
  constexpr Index length = two_to_32 / thin + 70;
  Random random;
  const Bits short_vectors = random.matrix(probe_count, thin);
  auto wide = random_matrix<Space>(thin, length, 1);
  const auto tall = transpose(wide);
  const Bits wide_bits = bits_of(wide);

  // Row v of `combined` is the sum of the rows of `wide` that short vector v selects.
  const Bits combined = images(bits_of(tall), short_vectors);
  CHECK(is_product(combined, short_vectors, wide_bits));

  const Bits gram = bits_of(wide * tall);
  CHECK(same(images(gram, short_vectors), images(wide_bits, combined)));

  const Bits square = random.matrix(thin, thin);
  Context<Space> context;
  Matrix<Space> tall_product(length, thin);
  Matrix<Space> wide_product(thin, length);
  multiply(context, tall, Window<Space>(oracle::transpose(square)), tall_product);
  multiply(context, Window<Space>(square), wide, wide_product);
  CHECK(is_product(bits_of(wide_product), square, wide_bits));
  transpose(context, tall_product, wide);
  CHECK(equal(context, wide, wide_product));
}

TEST_CASE_TEMPLATE("elimination finds pivots past the first 2^32 bits of a tall matrix", Space, BITLOOM_TEST_SPACES) {
  constexpr Index cols = 500;
  constexpr Index rows = two_to_32 / cols + 1000;
  Random random;
  const Bits last_rows = oracle::product(random.matrix(600, 300), random.matrix(300, cols));
  const oracle::Echelon expected = oracle::echelon_form(last_rows);
  Context<Space> context;
  Matrix<Space> a(rows, cols);
  copy(context, Window<Space>(last_rows), a.row_range(rows - 600, 600));
  CHECK(same(echelonize(context, a), expected.pivots));
  CHECK(same(bits_of(a.row_range(0, 600)), expected.matrix));
  CHECK(is_zero(context, a.row_range(600, rows - 600)));
}

TEST_CASE_TEMPLATE("echelon form of a wide matrix of more than 2^32 bits", Space, BITLOOM_TEST_SPACES) {
  constexpr Index rows = 200;
  constexpr Index cols = two_to_32 / rows + 1000;
  Context<Space> context;
  Matrix<Space> reduced = random_matrix<Space>(rows, cols, 1);
  insert_block(context, identity<Space>(rows), 0, 0, reduced);
  Matrix<Space> a(rows, cols);
  multiply(context, Window<Space>(Random().invertible(rows)), reduced, a);
  CHECK(std::ssize(echelonize(context, a)) == rows);
  CHECK(equal(context, a, reduced));
}

TEST_CASE_TEMPLATE("product of large squares", Space, BITLOOM_TEST_SPACES) {
  constexpr Index size = 16384 + 1100;
  const auto a = random_matrix<Space>(size, size, 1);
  const auto b = random_matrix<Space>(size, size, 2);
  CHECK(is_product(bits_of(a * b), bits_of(a), bits_of(b)));
}

TEST_CASE_TEMPLATE("inverse of a large square, in 2.5 times its memory", Space, BITLOOM_TEST_SPACES) {
  constexpr Index size = 16384 + 70;
  Random random;
  const Bits a = random.invertible(size);
  const Window<Space> window(a, Layout::aligned);
  const AllocationLog<Space> log;
  const Matrix<Space> result = inverse(window.view()).value_or(Matrix<Space>());
  const Index matrix_bytes = size * size / 8;
  CHECK(log.peak_bytes() > matrix_bytes);
  // The input and the result make two of the 2.5.
  CHECK(matrix_bytes + log.peak_bytes() <= matrix_bytes * 5 / 2);

  REQUIRE(result.rows() == size);
  const Bits x = random.matrix(probe_count, size);
  CHECK(same(images(bits_of(result), images(a, x)), x));
}

TEST_CASE_TEMPLATE("nullspace and solve for a large square of half rank", Space, BITLOOM_TEST_SPACES) {
  constexpr Index size = 12000;
  constexpr Index half = size / 2;
  const auto a = random_matrix<Space>(size, half, 1) * random_matrix<Space>(half, size, 2);
  const Bits a_bits = bits_of(a);
  Random random;

  const auto basis = nullspace(a);
  REQUIRE(basis.rows() == size - half);
  CHECK(rank(basis) == size - half);
  const Bits null_vectors = bits_of(Window<Space>(random.matrix(probe_count, size - half)).view() * basis);
  CHECK(oracle::echelon_form(null_vectors).rank() == probe_count);
  CHECK(same(images(a_bits, null_vectors), Bits(probe_count, size)));

  const Bits b = times_columns(a_bits, random.matrix(size, probe_count));
  const Matrix<Space> x = solve(a, Window<Space>(oracle::transpose(b))).value_or(Matrix<Space>());
  REQUIRE(x.rows() == size);
  CHECK(same(times_columns(a_bits, bits_of(x)), b));
  CHECK_FALSE(solve(a, random_matrix<Space>(size, 1, 3)).has_value());
}

}  // namespace bitloom::test
