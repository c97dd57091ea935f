// Conversions to and from Eigen's dense and sparse matrices. bitloom.hpp leaves this out; link Eigen3::Eigen yourself.
// They run on the calling thread, apart from transposes, and fence.
#pragma once

#include <Eigen/Core>
#include <Eigen/SparseCore>
#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <sstream>
#include <string>
#include <utility>

#include <bitloom/matrix/arithmetic.hpp>
#include <bitloom/matrix/bit_bytes.hpp>
#include <bitloom/matrix/compare.hpp>
#include <bitloom/matrix/host_side.hpp>

namespace bitloom::inline BITLOOM_ISA {
namespace detail {

template <class Scalar>
bool is_bit(const Scalar& value) {
  return value == Scalar(0) || value == Scalar(1);
}

template <class Scalar>
[[noreturn]] void refuse_eigen_entry(Index i, Index j, const Scalar& value) {
  std::ostringstream text;
  text.precision(std::numeric_limits<Scalar>::max_digits10);
  text << "from_eigen: entry (" << i << ", " << j << ") is " << +value
       << ", not 0 or 1\nhint: to take integers mod 2, pass a.unaryExpr([](auto x) { return x & 1; })";
  throw ArgumentError(text.str());
}

/// Up to 64 adjacent items as bits. Going through bytes lets the compiler use vectors. Clears `all_bits` at a stray.
template <class Scalar>
Word pack_items(const Scalar* items, Index count, bool& all_bits) {
  std::array<char, word_bits> bytes{};
  unsigned char strays = 0;
  for (Index k = 0; k < count; ++k) {
    bytes[k] = static_cast<char>(items[k] == Scalar(1));
    strays |= static_cast<unsigned char>(static_cast<char>(items[k] != Scalar(0)) ^ bytes[k]);
  }
  all_bits = all_bits && strays == 0;
  Word bits = 0;
  for (Index k = 0; k < word_bits; k += 8) bits |= gather_low_bits(load_bytes(&bytes[k])) << k;
  return bits;
}

/// A row for each of the rows or columns in which Eigen stores `a`.
template <class Stored>
HostMatrix pack_lines(const Stored& a) {
  const Index length = a.innerSize();
  HostMatrix lines(a.outerSize(), length);
  for (Index line = 0; line < lines.rows() && length > 0; ++line) {
    const auto* const items = a.data() + line * a.outerStride();
    Word* const row = lines.view().row(line);
    bool all_bits = true;
    const Index whole = length / word_bits;
    for (Index w = 0; w < whole; ++w) row[w] = pack_items(items + w * word_bits, word_bits, all_bits);
    if (length % word_bits != 0) row[whole] = pack_items(items + whole * word_bits, length % word_bits, all_bits);
    if (all_bits) continue;
    const Index k = std::find_if_not(items, items + length, is_bit<typename Stored::Scalar>) - items;
    refuse_eigen_entry(Stored::IsRowMajor ? line : k, Stored::IsRowMajor ? k : line, items[k]);
  }
  return lines;
}

template <class Scalar>
void unpack_line(const Word* row, Index length, Scalar* items) {
  for (Index first = 0; first < length; first += word_bits) {
    std::array<Word, 8> spread;
    for (Index k = 0; k < 8; ++k) spread[k] = spread_low_bits(row[first / word_bits] >> 8 * k);
    const auto* const bytes = reinterpret_cast<const unsigned char*>(spread.data());
    const Index count = smaller(word_bits, length - first);
    for (Index k = 0; k < count; ++k) items[first + k] = static_cast<Scalar>(bytes[k]);
  }
}

/// Returns use(lines), where the rows of `lines` are what `Target` stores in turn: the rows of `a`, or its columns.
template <class Target, class A, class Use>
Target with_lines(const A& a, const Use& use) {
  if constexpr (Target::IsRowMajor) {
    return with_host_view(a, use);
  } else {
    return with_host_view(transpose(a), use);
  }
}

inline void require_host_items(double count, std::size_t item_bytes, Index rows, Index cols) {
  const double words = std::min(count * static_cast<double>(item_bytes) / sizeof(Word), 0x1p60);
  require_host_words(static_cast<Index>(words), ("a " + shape_text(rows, cols) + " Eigen matrix").c_str());
}

}  // namespace detail

/// The bits of a dense matrix, array or expression of any scalar type. Throws ArgumentError, with the position, for an
/// entry that is not 0 or 1.
template <class Space = Kokkos::DefaultExecutionSpace, class Derived>
Matrix<Space> from_eigen(const Eigen::DenseBase<Derived>& a) {
  constexpr int order = Derived::IsRowMajor ? Eigen::RowMajor : Eigen::ColMajor;
  // This evaluates an expression, and only refers to a matrix or a block of one.
  const Eigen::Ref<const Eigen::Matrix<typename Derived::Scalar, Eigen::Dynamic, Eigen::Dynamic, order>> stored(
      a.derived().matrix());
  Matrix<Space> lines = detail::moved_to<Space>(detail::pack_lines(stored));  // NOLINT(misc-const-correctness): moved
  if constexpr (Derived::IsRowMajor) {
    return lines;
  } else {
    return transpose(lines);
  }
}

/// The same for a sparse matrix or expression. A stored zero is a zero.
template <class Space = Kokkos::DefaultExecutionSpace, class Derived>
Matrix<Space> from_eigen(const Eigen::SparseMatrixBase<Derived>& a) {
  using Scalar = typename Derived::Scalar;
  constexpr int order = Derived::IsRowMajor ? Eigen::RowMajor : Eigen::ColMajor;
  using Stored = Eigen::SparseMatrix<Scalar, order, typename Derived::StorageIndex>;
  const Stored& stored = a.derived();  // only an expression is copied
  HostMatrix result(stored.rows(), stored.cols());
  for (Index line = 0; line < stored.outerSize(); ++line) {
    for (typename Stored::InnerIterator entry(stored, line); entry; ++entry) {
      if (!detail::is_bit(entry.value())) detail::refuse_eigen_entry(entry.row(), entry.col(), entry.value());
      if (entry.value() == Scalar(1)) result.set(entry.row(), entry.col(), true);
    }
  }
  return detail::moved_to<Space>(std::move(result));
}

/// `a` as zeros and ones in the Eigen::Matrix or Eigen::Array `Target`. Throws ShapeError if that has another fixed
/// size.
template <class Target = Eigen::MatrixXi, MatrixLike A>
  requires std::derived_from<Target, Eigen::DenseBase<Target>>
Target to_eigen(const A& a) {
  const auto fits = [](Index size, Index fixed, Index most) {
    return (fixed == Eigen::Dynamic || size == fixed) && (most == Eigen::Dynamic || size <= most);
  };
  detail::require_shapes(fits(a.rows(), Target::RowsAtCompileTime, Target::MaxRowsAtCompileTime) &&
                             fits(a.cols(), Target::ColsAtCompileTime, Target::MaxColsAtCompileTime),
                         "to_eigen", "A must have the fixed size of the Eigen type", {{"A", a}});
  detail::require_host_items(static_cast<double>(a.rows()) * static_cast<double>(a.cols()),
                             sizeof(typename Target::Scalar), a.rows(), a.cols());
  return detail::with_lines<Target>(a, [&](ConstMatrixView<detail::Host> lines) {
    Target result;
    result.resize(a.rows(), a.cols());
    for (Index line = 0; line < lines.rows() && !lines.empty(); ++line) {
      detail::unpack_line(lines.row(line), lines.cols(), result.data() + line * lines.cols());
    }
    return result;
  });
}

/// The ones of `a` in the compressed Eigen::SparseMatrix `Target`. Throws ShapeError if its StorageIndex is too small.
template <class Target, MatrixLike A>
  requires std::derived_from<Target, Eigen::SparseMatrixBase<Target>>
Target to_eigen(const A& a) {
  using Scalar = typename Target::Scalar;
  using StorageIndex = typename Target::StorageIndex;
  const Index ones = weight(a);
  detail::require_shapes(std::max({ones, a.rows(), a.cols()}) <= std::numeric_limits<StorageIndex>::max(), "to_eigen",
                         "the Eigen type's StorageIndex must count the rows, columns and ones of A", {{"A", a}});
  detail::require_host_items(static_cast<double>(ones + (Target::IsRowMajor ? a.rows() : a.cols())),
                             sizeof(Scalar) + sizeof(StorageIndex), a.rows(), a.cols());
  return detail::with_lines<Target>(a, [&](ConstMatrixView<detail::Host> lines) {
    Target result(a.rows(), a.cols());
    result.reserve(ones);
    for (Index line = 0; line < lines.rows(); ++line) {
      result.startVec(line);
      detail::for_each_one(lines, line, [&](Index k) { result.insertBackByOuterInner(line, k) = Scalar(1); });
    }
    result.finalize();
    return result;
  });
}

}  // namespace bitloom::inline BITLOOM_ISA
