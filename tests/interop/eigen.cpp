#include <cmath>
#include <cstdint>

#include <bitloom/interop/eigen.hpp>

#include "support/matrices.hpp"

namespace bitloom::test {
namespace {

using ByteRows = Eigen::Matrix<std::uint8_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Truths = Eigen::Array<bool, Eigen::Dynamic, Eigen::Dynamic>;

template <class Target, class Space>
void check_eigen_round_trip(const Bits& a) {
  const auto converted = to_eigen<Target>(Window<Space>(a));
  const auto entry = [&](Index i, Index j) { return converted.coeff(i, j) == typename Target::Scalar(1); };
  CHECK(same(tabulate(converted.rows(), converted.cols(), entry), a));
  CHECK(same(from_eigen<Space>(converted), a));
}

}  // namespace

TEST_CASE_TEMPLATE("a matrix goes to Eigen and back, dense or sparse and in either order", Space, BITLOOM_TEST_SPACES) {
  Random random;
  for (const Shape shape : {Shape{0, 0}, {0, 3}, {3, 0}, {1, 1}, {64, 63}, {65, 200}, {130, 7}}) {
    CAPTURE(shape);
    const Bits a = random.matrix(shape.rows, shape.cols);
    check_eigen_round_trip<Eigen::MatrixXd, Space>(a);
    check_eigen_round_trip<ByteRows, Space>(a);
    check_eigen_round_trip<Truths, Space>(a);
    check_eigen_round_trip<Eigen::SparseMatrix<int>, Space>(a);
    check_eigen_round_trip<Eigen::SparseMatrix<double, Eigen::RowMajor>, Space>(a);
  }
}

TEST_CASE("Eigen's blocks, vectors and expressions are converted") {
  const auto a = from_rows<detail::Host>({"110", "011"});
  const Eigen::MatrixXi dense = to_eigen(a);
  CHECK(same(from_eigen<detail::Host>(dense.block(1, 1, 1, 2)), spelt({"11"})));
  CHECK(same(from_eigen<detail::Host>(dense.row(0)), spelt({"110"})));
  CHECK(same(from_eigen<detail::Host>(dense.col(2)), spelt({"0", "1"})));
  CHECK(same(from_eigen<detail::Host>(dense.transpose()), spelt({"10", "11", "01"})));
  const Eigen::MatrixXi gram = dense * dense.transpose();
  CHECK(same(from_eigen<detail::Host>(gram.unaryExpr([](auto x) { return x & 1; })), spelt({"01", "10"})));

  auto sparse = to_eigen<Eigen::SparseMatrix<int>>(a);
  sparse.coeffRef(0, 1) = 0;
  sparse.insert(0, 2) = 1;
  CHECK(same(from_eigen<detail::Host>(sparse.transpose()), spelt({"10", "01", "11"})));
}

TEST_CASE("an Eigen entry that is no bit, or a type that is too small, is refused") {
  Eigen::MatrixXd dense = Eigen::MatrixXd::Zero(70, 3);
  dense(66, 2) = 0.5;
  CHECK_REFUSES(ArgumentError, from_eigen<detail::Host>(dense), "entry (66, 2) is 0.5");
  dense(1, 0) = std::nan("");
  CHECK_REFUSES(ArgumentError, from_eigen<detail::Host>(dense), "entry (1, 0) is nan");
  ByteRows bytes = ByteRows::Ones(2, 3);
  bytes(1, 2) = 3;
  CHECK_REFUSES(ArgumentError, from_eigen<detail::Host>(bytes), "entry (1, 2) is 3");
  Eigen::SparseMatrix<int> sparse(2, 3);
  sparse.insert(0, 2) = -1;
  CHECK_REFUSES(ArgumentError, from_eigen<detail::Host>(sparse), "entry (0, 2) is -1");

  using Tiny = Eigen::SparseMatrix<int, Eigen::ColMajor, std::int16_t>;
  CHECK_REFUSES(ShapeError, to_eigen<Tiny>(random_matrix<detail::Host>(300, 300, 1)), "StorageIndex");
  CHECK_REFUSES(ShapeError, to_eigen<Eigen::Matrix2i>(HostMatrix(2, 3)), "fixed size", "2x3");
}

}  // namespace bitloom::test
