// The public key as the right factor of a batch's product.
#pragma once

#include <cstring>
#include <vector>

#include <bitloom/matrix/arithmetic.hpp>
#include <bitloom/matrix/copy.hpp>
#include <bitloom/mceliece/encapsulate.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::mceliece {

template <class Space>
Matrix<Space> transposed_key(Context<Space>& context, const Shape& shape, const Byte* public_key) {
  const Index skipped = first_multiplied_column(shape);
  HostMatrix key(shape.rows(), shape.n - skipped);
  std::vector<Word> row(words_for(shape.key_cols()));
  for (Index i = 0; i < shape.rows(); ++i) {
    std::memcpy(row.data(), public_key + i * shape.key_row_bytes(), shape.key_row_bytes());
    for (Index w = 0; w < words_for(key.cols()); ++w) {
      key.view().row(i)[w] = bits_at(row.data(), shape.key_cols(), skipped + 64 * w - shape.rows());
    }
    if (i >= skipped) key.flip(i, i - skipped);
  }
  const ScratchMatrix<Space> resident(context, key.rows(), key.cols());
  upload(context, key, resident);
  Matrix<Space> transposed(context, key.cols(), key.rows());
  transpose(context, resident, transposed);
  context.fence();
  return transposed;
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::mceliece
