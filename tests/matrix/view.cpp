#include <limits>

#include "matrix/shapes.hpp"

namespace bitloom::test {
namespace {

template <class Space>
using WordTable = Kokkos::View<Word**, Kokkos::LayoutRight, typename Space::memory_space>;

/// What a user's kernel might be: out's row becomes a's row backwards.
template <class Space>
struct MirrorRow {
  ConstMatrixView<Space> a;
  MatrixView<Space> out;

  KOKKOS_FUNCTION void operator()(Index i) const {
    for (Index j = 0; j < a.cols(); ++j) out.set(i, j, a.get(i, a.cols() - 1 - j));
  }
};

}  // namespace

TEST_CASE_TEMPLATE("windows, and windows of windows, show their part of the matrix", Space, BITLOOM_TEST_SPACES) {
  const Bits bits = Random().matrix(20, 300);
  const Matrix<Space> a(Window<Space>{bits});
  CHECK(same(bits_of(a.block(3, 64, 10, 131)), oracle::block(bits, 3, 64, 10, 131)));
  CHECK(same(bits_of(a.block(3, 64, 10, 131).block(2, 128, 8, 3)), oracle::block(bits, 5, 192, 8, 3)));
  CHECK(same(bits_of(a.row_range(19, 1)), oracle::block(bits, 19, 0, 1, 300)));
  CHECK(same(bits_of(a.col_range(256, 44)), oracle::block(bits, 0, 256, 20, 44)));
  CHECK(same(bits_of(a.col_range(300, 0)), Bits(20, 0)));
  CHECK(same(bits_of(a.row_range(20, 0)), Bits(0, 300)));
}

TEST_CASE_TEMPLATE("writing through a window changes that part of the matrix alone", Space, BITLOOM_TEST_SPACES) {
  const Bits bits = Random().matrix(20, 300);
  Context<Space> context;
  Matrix<Space> a(Window<Space>{bits});
  fill_zero(context, a.block(3, 64, 10, 131));
  CHECK(same(a, tabulate(20, 300, [&](Index i, Index j) {
               return (i < 3 || i >= 13 || j < 64 || j >= 195) && bits.get(i, j);
             })));
}

TEST_CASE_TEMPLATE("a window wraps the caller's View, lowest bit first", Space, BITLOOM_TEST_SPACES) {
  const WordTable<Space> words("test::words", 2, 3);
  Kokkos::deep_copy(words, ~Word{0});
  Context<Space> context;
  fill_identity(context, MatrixView<Space>(words, 68));
  const std::vector<Word> expected{1, ~Word{15}, ~Word{0}, 2, ~Word{15}, ~Word{0}};
  CHECK((fetched<Space>(words.data(), 6) == expected));
  CHECK(weight(ConstMatrixView<Space>(words, 70)) == 6);
}

TEST_CASE_TEMPLATE("a user's kernel can capture windows", Space, BITLOOM_TEST_SPACES) {
  Random random;
  const Bits bits = random.matrix(50, 131);
  const Window<Space> a(bits);
  const Window<Space> out(random.matrix(50, 131));
  Kokkos::parallel_for("test::mirror", Kokkos::RangePolicy<Space>(0, 50), MirrorRow<Space>{a.view(), out.view()});
  CHECK(out.holds(tabulate(50, 131, [&](Index i, Index j) { return bits.get(i, 130 - j); })));
}

TEST_CASE_TEMPLATE("a window that does not fit is refused", Space, BITLOOM_TEST_SPACES) {
  Matrix<Space> a(10, 200);
  CHECK_REFUSES(ShapeError, a.block(8, 64, 3, 5), "3x5", "(8, 64)", "10x200");
  CHECK_REFUSES(ShapeError, a.block(0, 0, -1, 5), "-1x5", "10x200");
  CHECK_REFUSES(ShapeError, a.row_range(-1, 2), "(-1, 0)", "10x200");
  CHECK_REFUSES(ShapeError, a.row_range(1, std::numeric_limits<Index>::max()), "10x200");
  CHECK_REFUSES(ShapeError, a.col_range(192, 9), "10x9", "10x200");
  CHECK_REFUSES(ShapeError, a.col_range(65, 9), "multiple of 64", "65");

  CHECK_REFUSES(ShapeError, MatrixView<Space>(a.view().data(), 2, 129, 2), "2x129", "stride of 2");
  CHECK_REFUSES(ArgumentError, MatrixView<Space>(nullptr, 2, 3, 1), "null", "2x3");
  CHECK_REFUSES(ShapeError, MatrixView<Space>(WordTable<Space>("test::words", 4, 2), 129), "2 words", "129");
}

}  // namespace bitloom::test
