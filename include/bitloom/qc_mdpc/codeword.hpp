// The layout of a ciphertext: the message, then the redundancy, plus the error.
#pragma once

#include <string>

#include <bitloom/core/view.hpp>
#include <bitloom/matrix/checks.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::mdpc {

template <class View>
void require_row(const char* call, const char* name, const View& row, Index bits) {
  if (row.rows() == 1 && row.cols() == bits) return;
  refuse_shapes(call, "this key needs one row of " + std::to_string(bits) + " bits", {{name, row}});
}

template <class Space>
struct CiphertextWord {
  ConstMatrixView<Space> message;
  ConstMatrixView<Space> redundancy;
  const Word* error;

  KOKKOS_FUNCTION Word operator()(Index /*row*/, Index word) const {
    const Index col = word * word_bits;
    return bits_at(message.data(), message.cols(), col) ^
           bits_at(redundancy.data(), redundancy.cols(), col - message.cols()) ^ error[word];
  }
};

/// `error` has a row for each block.
template <class Space>
struct CorrectedWord {
  ConstMatrixView<Space> ciphertext;
  ConstMatrixView<Space> error;

  KOKKOS_FUNCTION Word operator()(Index /*row*/, Index word) const {
    const Index col = word * word_bits;
    const Index size = error.cols();
    Word bits = ciphertext.data()[word];
    for (Index block = col / size; block < error.rows() && block * size < col + word_bits; ++block) {
      bits ^= bits_at(error.row(block), size, col - block * size);
    }
    return bits;
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::mdpc
