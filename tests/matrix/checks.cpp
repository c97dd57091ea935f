#include <limits>

#include "support/matrices.hpp"

namespace bitloom::test {

TEST_CASE_TEMPLATE("inputs that do not fit together are refused, with their shapes", Space, BITLOOM_TEST_SPACES) {
  Matrix<Space> a(64, 100);
  Matrix<Space> b(96, 8);
  CHECK_REFUSES(ShapeError, a + b, "add", "64x100", "96x8");
  CHECK_REFUSES(ShapeError, a += b, "add", "64x100", "96x8");
  CHECK_REFUSES(ShapeError, a * b, "multiply", "64x100", "96x8");
  CHECK_REFUSES(ShapeError, multiply_add(a, b, b), "multiply_add", "64x100", "96x8");
  CHECK_REFUSES(ShapeError, multiply_vector(a, b.row_range(0, 1)), "multiply_vector", "64x100", "1x8");
  CHECK_REFUSES(ShapeError, multiply_vector(a, a), "one row", "64x100");
  CHECK_REFUSES(ShapeError, stack_rows(a, b), "stack_rows", "64x100", "96x8");
  CHECK_REFUSES(ShapeError, stack_columns(a, b), "stack_columns", "64x100", "96x8");
  CHECK_REFUSES(ShapeError, solve(a, b), "solve", "64x100", "96x8");
  CHECK_REFUSES(ShapeError, inverse(a), "inverse", "square", "64x100");
  CHECK_REFUSES(ShapeError, circulant(a), "circulant", "single row", "64x100");
  CHECK_REFUSES(ShapeError, extract_block(a, 60, 7, 5, 9), "extract_block", "5x9", "(60, 7)", "64x100");
  CHECK_REFUSES(ShapeError, extract_block(a, 0, -1, 5, 9), "extract_block", "(0, -1)");
  CHECK_REFUSES(ShapeError, insert_block(b, 0, 3, a), "insert_block", "96x8", "(0, 3)", "64x100");
}

TEST_CASE_TEMPLATE("an output of the wrong shape is refused and left alone", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  auto a = identity<Space>(3);
  const Indices order{2, 0, 1};
  const Bits before = Random().matrix(4, 5);
  const Window<Space> out(before);
  CHECK_REFUSES(ShapeError, copy(context, a, out), "copy", "3x3", "4x5");
  CHECK_REFUSES(ShapeError, upload(context, HostMatrix(3, 3), out), "upload", "3x3", "4x5");
  CHECK_REFUSES(ShapeError, add(context, a, a, out), "add", "3x3", "4x5");
  CHECK_REFUSES(ShapeError, transpose(context, a.row_range(0, 2), out), "transpose", "3x2", "4x5");
  CHECK_REFUSES(ShapeError, multiply(context, a, a, out), "multiply", "3x3", "4x5");
  CHECK_REFUSES(ShapeError, multiply_add(context, a, a, out), "multiply_add", "3x3", "4x5");
  CHECK_REFUSES(ShapeError, multiply_vector(context, a, a.row_range(0, 1), out), "multiply_vector", "1x3", "4x5");
  CHECK_REFUSES(ShapeError, fill_circulant(context, a.row_range(0, 1), out), "circulant", "3x3", "4x5");
  CHECK_REFUSES(ShapeError, fill_random_invertible(context, 1, out), "square", "4x5");
  CHECK_REFUSES(ShapeError, permute_rows(context, a, order, out), "permute_rows", "3x3", "4x5");
  CHECK_REFUSES(ShapeError, permute_columns(context, a, order, out), "permute_columns", "3x3", "4x5");
  CHECK_REFUSES(ShapeError, stack_rows(context, a, a, out), "stack_rows", "6x3", "4x5");
  CHECK_REFUSES(ShapeError, stack_columns(context, a, a, out), "stack_columns", "3x6", "4x5");
  CHECK_REFUSES(ShapeError, echelonize(context, a, out), "echelonize", "3x3", "4x5");
  CHECK_REFUSES(ShapeError, inverse(context, a, out), "inverse", "3x3", "4x5");
  CHECK_REFUSES(ShapeError, solve(context, a, a, out), "solve", "3x3", "4x5");
  CHECK(out.holds(before));
}

TEST_CASE_TEMPLATE("an output that overlaps an input is refused and left alone", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  const Bits before = Random().matrix(6, 6);
  const Window<Space> whole(before);
  const MatrixView<Space> a = whole.block(2, 0, 3, 3);
  const MatrixView<Space> out = whole.block(0, 0, 3, 3);
  const Matrix<Space> other(3, 3);
  const Indices order{2, 0, 1};
  CHECK_REFUSES(ArgumentError, copy(context, a, out), "copy", "overlaps");
  CHECK_REFUSES(ArgumentError, add(context, out, a, out), "add", "overlaps");
  CHECK_REFUSES(ArgumentError, transpose(context, a, a), "transpose", "overlaps");
  CHECK_REFUSES(ArgumentError, multiply(context, a, other, out), "multiply", "overlaps");
  CHECK_REFUSES(ArgumentError, multiply_add(context, other, a, out), "multiply_add", "overlaps");
  CHECK_REFUSES(ArgumentError, multiply_vector(context, other, a.row_range(0, 1), a.row_range(0, 1)), "overlaps");
  CHECK_REFUSES(ArgumentError, fill_circulant(context, a.row_range(0, 1), out), "circulant", "overlaps");
  CHECK_REFUSES(ArgumentError, extract_block(context, whole, 2, 1, out), "extract_block", "overlaps");
  CHECK_REFUSES(ArgumentError, insert_block(context, a, 0, 1, whole), "insert_block", "overlaps");
  CHECK_REFUSES(ArgumentError, permute_rows(context, a, order, a), "permute_rows", "overlaps");
  CHECK_REFUSES(ArgumentError, permute_columns(context, a, order, out), "permute_columns", "overlaps");
  CHECK_REFUSES(ArgumentError, stack_rows(context, other, a, whole.col_range(0, 3)), "stack_rows", "overlaps");
  CHECK_REFUSES(ArgumentError, stack_columns(context, a, other, whole.row_range(0, 3)), "stack_columns", "overlaps");
  CHECK_REFUSES(ArgumentError, echelonize(context, a, out), "echelonize", "overlaps");
  CHECK_REFUSES(ArgumentError, inverse(context, a, out), "inverse", "overlaps");
  CHECK_REFUSES(ArgumentError, solve(context, other, a, out), "solve", "overlaps");
  CHECK(whole.holds(before));
}

TEST_CASE("two windows of one matrix overlap exactly when they share a word") {
  struct Interval {
    Index first;
    Index end;
    bool meets(Interval other) const { return first < other.end && other.first < end; }
  };
  const std::vector<Interval> intervals{{0, 1}, {1, 2}, {2, 3}, {0, 2}, {1, 3}, {0, 3}};
  const Window<Kokkos::DefaultHostExecutionSpace> whole(Bits(3, 3 * word_bits), Layout::tight);
  const auto window = [&](Interval rows, Interval words) {
    return whole.block(rows.first, words.first * word_bits, rows.end - rows.first,
                       (words.end - words.first) * word_bits);
  };
  for (const Interval a_rows : intervals) {
    for (const Interval a_words : intervals) {
      for (const Interval b_rows : intervals) {
        for (const Interval b_words : intervals) {
          CHECK(detail::overlap(window(a_rows, a_words), window(b_rows, b_words)) ==
                (a_rows.meets(b_rows) && a_words.meets(b_words)));
        }
      }
    }
  }
}

// Each of these would compile to something other than it seems to say.
template <class M>
constexpr bool assigns_to_a_block = requires(M a, M b) { a.block(0, 0, 1, 1) = b.view(); };
template <class M>
constexpr bool has_windows = requires { std::declval<M>().row_range(0, 1); };
static_assert(!assigns_to_a_block<HostMatrix>);
static_assert(has_windows<HostMatrix&> && !has_windows<HostMatrix>);

TEST_CASE_TEMPLATE("reordering the columns of one row needs little more than the order", Space, BITLOOM_TEST_SPACES) {
  constexpr Index cols = 100000;
  const auto row = random_matrix<Space>(1, cols, 1);
  Context<Space> context;
  CHECK(weight(systematic_form(context, row).matrix) == weight(row));
  CHECK(context.workspace_bytes() < 10 * cols);
}

TEST_CASE_TEMPLATE("a size that cannot be allocated is refused, with the shape", Space, BITLOOM_TEST_SPACES) {
  constexpr Index most = std::numeric_limits<Index>::max();
  CHECK_REFUSES(ShapeError, Matrix<Space>(-1, 5), "-1x5");
  CHECK_REFUSES(ShapeError, identity<Space>(-2), "-2x-2");
  CHECK_REFUSES(AllocationError, Matrix<Space>(most, most), "9223372036854775807x9223372036854775807");
  CHECK_REFUSES(AllocationError, Matrix<Space>(1, most), "1x9223372036854775807");
  // Its count of words is a multiple of 2^64.
  CHECK_REFUSES(AllocationError, Matrix<Space>(Index{1} << 40, Index{1} << 40), "1099511627776x1099511627776");
  CHECK_REFUSES(AllocationError, Matrix<Space>(30000000, 20000000), "30000000x20000000", "MiB");
  CHECK_REFUSES(AllocationError, Matrix<Space>(30000000, 0) * Matrix<Space>(0, 20000000), "30000000x20000000");
  CHECK_REFUSES(AllocationError, nullspace(Matrix<Space>(0, 30000000)), "30000000x30000000");
  CHECK_REFUSES(AllocationError, systematic_form(Matrix<Space>(0, Index{1} << 45)), "0x35184372088832");
  CHECK_REFUSES(AllocationError, ple(Matrix<Space>(Index{1} << 45, 0)), "35184372088832x0");
  // Running out of memory leaves the space usable.
  CHECK(weight(identity<Space>(70)) == 70);
}

}  // namespace bitloom::test
