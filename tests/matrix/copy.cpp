#include "matrix/shapes.hpp"

namespace bitloom::test {

TEST_CASE_TEMPLATE("copies within a space and between spaces", Space, BITLOOM_TEST_SPACES) {
  using Host = Kokkos::DefaultHostExecutionSpace;
  Context<Space> context;
  Random random;
  for_each_shape([&](Shape shape, Layout layout) {
    const Bits bits = random.matrix(shape.rows, shape.cols);
    const Window<Space> source(bits, layout);
    const Window<Host> on_host(bits, layout);

    const Window<Space> copied(random.matrix(shape.rows, shape.cols));
    copy(context, source, copied);
    CHECK(copied.holds(bits));
    const Window<Space> uploaded(random.matrix(shape.rows, shape.cols));
    upload(context, on_host.view(), uploaded);
    CHECK(uploaded.holds(bits));

    CHECK(same(Matrix<Space>(source), bits));
    CHECK(same(to_host(source.view()), bits));
    CHECK(same(to_space<Space>(on_host.view()), bits));
    CHECK(same(to_space<Host>(source.view()), bits));
  });
}

TEST_CASE_TEMPLATE("a copy between spaces that takes several bands", Space, BITLOOM_TEST_SPACES) {
  const Bits bits = Random().matrix(4200, 33000);
  const Window<Kokkos::DefaultHostExecutionSpace> on_host(bits);
  const Matrix<Space> there = to_space<Space>(on_host.view());
  CHECK(same(there, bits));
  CHECK(same(to_host(there), bits));
}

TEST_CASE_TEMPLATE("blocks are copied out and in at any column", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  Random random;
  for (const Index first_col : {0, 1, 63, 64, 65, 100}) {
    for (const Index cols : {0, 1, 28, 63, 64, 65, 129}) {
      for (const Index cols_after : {0, 70}) {
        INFO(cols, " columns from ", first_col, ", and ", cols_after, " after them");
        const Bits whole = random.matrix(7, first_col + cols + cols_after);
        const Bits block = random.matrix(4, cols);
        const Window<Space> a(whole, Layout::tight);

        const Window<Space> extracted(block);
        extract_block(context, a, 3, first_col, extracted);
        CHECK(extracted.holds(oracle::block(whole, 3, first_col, 4, cols)));

        insert_block(context, Window<Space>(block, Layout::tight), 3, first_col, a);
        CHECK(a.holds(tabulate(7, whole.cols(), [&](Index i, Index j) {
          return i >= 3 && j >= first_col && j < first_col + cols ? block.get(i - 3, j - first_col) : whole.get(i, j);
        })));
      }
    }
  }
}

TEST_CASE_TEMPLATE("the one-line forms of copying a block", Space, BITLOOM_TEST_SPACES) {
  auto a = from_rows<Space>({"1100", "0110", "0011"});
  CHECK(same(extract_block(a, 1, 1, 2, 3), spelt({"110", "011"})));
  insert_block(from_rows<Space>({"01", "01"}), 0, 1, a);
  CHECK(same(a, spelt({"1010", "0010", "0011"})));
}

}  // namespace bitloom::test
