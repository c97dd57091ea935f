// A matrix that is wiped after use, on any space.
#pragma once

#include <utility>

#include <bitloom/core/scratch.hpp>
#include <bitloom/core/secret.hpp>
#include <bitloom/matrix/matrix.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// A matrix that is wiped before it is freed. It may outlive the instance that made it, so the default instance does
/// the wiping: work on any other must have finished by then.
template <class Space>
class SecretMatrix {
 public:
  SecretMatrix(const Context<Space>& context, Index rows, Index cols) : matrix_(context, rows, cols) {}

  SecretMatrix(const SecretMatrix&) = delete;
  SecretMatrix& operator=(const SecretMatrix&) = delete;
  SecretMatrix(SecretMatrix&&) noexcept = default;
  SecretMatrix& operator=(SecretMatrix&& other) noexcept {
    SecretMatrix replaced(std::move(other));
    std::swap(matrix_, replaced.matrix_);
    return *this;
  }
  ~SecretMatrix() {
    if (matrix_.empty()) return;
    const Context<Space> context{Space()};
    clear(context, view());
    keep_stores(view().data());
  }

  MatrixView<Space> view() { return matrix_.view(); }
  ConstMatrixView<Space> view() const { return matrix_.view(); }

 private:
  Matrix<Space> matrix_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
