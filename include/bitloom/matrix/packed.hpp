// Matrices as packed bytes on the host, as numpy.packbits(a, axis=1) makes them. Both calls fence.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include <bitloom/matrix/bit_bytes.hpp>
#include <bitloom/matrix/host_side.hpp>

namespace bitloom::inline BITLOOM_ISA {

/// Whether the first column of a byte is its lowest bit or its highest. The names are those of NumPy's `bitorder`.
enum class BitOrder : std::uint8_t { little, big };

namespace detail {

/// Turns a row into which packed bytes have been copied into a row of a Matrix.
inline void settle_packed_row(Word* row, Index cols, BitOrder order) {
  const Index words = words_for(cols);
  for (Index w = 0; w < words && order == BitOrder::big; ++w) row[w] = reverse_bits_in_bytes(row[w]);
  row[words - 1] &= low_bits(cols - (words - 1) * word_bits);
}

inline void pack_row(const Word* row, Index cols, BitOrder order, std::uint8_t* bytes) {
  const auto ordered = [=](Word word) { return order == BitOrder::big ? reverse_bits_in_bytes(word) : word; };
  const Index whole = cols / word_bits;
  for (Index w = 0; w < whole; ++w) {
    const Word word = ordered(row[w]);
    std::memcpy(bytes + w * sizeof word, &word, sizeof word);
  }
  if (cols % word_bits == 0) return;
  const Word last = ordered(row[whole] & low_bits(cols % word_bits));
  std::memcpy(bytes + whole * sizeof last, &last, ceil_div(cols % word_bits, 8));
}

}  // namespace detail

/// The matrix whose rows follow each other in `bytes`, each filled up to a whole byte with bits that are ignored.
/// Throws ShapeError unless there are exactly that many bytes.
template <class Space = Kokkos::DefaultExecutionSpace>
Matrix<Space> from_bytes(std::span<const std::uint8_t> bytes, Index rows, Index cols, BitOrder order) {
  detail::matrix_words<detail::Host>(rows, cols);  // refuses a shape whose size would overflow
  const Index row_bytes = detail::ceil_div(cols, 8);
  if (std::ssize(bytes) != rows * row_bytes) {
    throw ShapeError("from_bytes: a " + detail::shape_text(rows, cols) + " matrix has " + std::to_string(row_bytes) +
                     " bytes in each row and " + std::to_string(rows * row_bytes) + " in all, but there are " +
                     std::to_string(bytes.size()));
  }
  HostMatrix result(rows, cols);
  for (Index i = 0; !bytes.empty(); ++i, bytes = bytes.subspan(row_bytes)) {
    std::memcpy(result.view().row(i), bytes.data(), row_bytes);
    detail::settle_packed_row(result.view().row(i), cols, order);
  }
  return detail::moved_to<Space>(std::move(result));
}

/// The rows in turn, each filled up to a whole byte with zeros.
template <MatrixLike A>
std::vector<std::uint8_t> to_bytes(const A& a, BitOrder order) {
  return detail::with_host_view(a, [=](ConstMatrixView<detail::Host> host) {
    const Index row_bytes = detail::ceil_div(host.cols(), 8);
    std::vector<std::uint8_t> bytes(host.rows() * row_bytes);
    for (Index i = 0; i < host.rows() && row_bytes > 0; ++i) {
      detail::pack_row(host.row(i), host.cols(), order, bytes.data() + i * row_bytes);
    }
    return bytes;
  });
}

}  // namespace bitloom::inline BITLOOM_ISA
