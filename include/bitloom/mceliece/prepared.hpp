// Keys in the form that their calls work from. A caller only makes, keeps and passes them.
#pragma once

#include <memory>

#include <bitloom/matrix/arithmetic.hpp>
#include <bitloom/matrix/copy.hpp>
#include <bitloom/matrix/secret_matrix.hpp>
#include <bitloom/mceliece/decapsulate.hpp>
#include <bitloom/mceliece/encapsulate.hpp>
#include <bitloom/mceliece/parameters.hpp>

namespace bitloom::inline BITLOOM_ISA {

template <detail::mceliece::ParameterSet Parameters, class Space>
class ClassicMcEliece;

namespace detail::mceliece {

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

inline void require_present(bool present) {
  if (!present) throw ArgumentError("a prepared key that has been moved from cannot be used");
}

template <class Parameters>
class PreparedSecretKey {
  template <ParameterSet, class>
  friend class bitloom::ClassicMcEliece;
  static constexpr int m = shape_of<Parameters>.m;

  explicit PreparedSecretKey(const Byte* secret_key) : decoder_(std::make_unique<SecretStorage<Decoder<m>>>()) {
    prepare_decoder<m>(shape_of<Parameters>, secret_key, *decoder_);
  }

  const Decoder<m>& decoder() const {
    require_present(decoder_ != nullptr);
    return *decoder_;
  }

  std::unique_ptr<SecretStorage<Decoder<m>>> decoder_;
};

template <class Parameters, class Space>
class ResidentPublicKey {
  friend class ClassicMcEliece<Parameters, Space>;

  ResidentPublicKey(Context<Space>& context, const Byte* public_key)
      : matrix_(transposed_key(context, shape_of<Parameters>, public_key)) {}

  Stack matrix() const {
    require_present(!matrix_.empty());
    return Stack::of(matrix_.view());
  }

  Matrix<Space> matrix_;
};

template <class Parameters, class Space>
class ResidentSecretKey {
  friend class ClassicMcEliece<Parameters, Space>;
  using Prepared = Decoder<shape_of<Parameters>.m>;

  /// Preparing takes a host thread less time than a launch would.
  ResidentSecretKey(Context<Space>& context, const Prepared& decoder) : words_(context, 1, 8 * sizeof decoder) {
    copy_items<Space, Host>(context, reinterpret_cast<Prepared*>(words_.view().data()), &decoder, 1);
    context.fence();
  }

  const Prepared* decoder() const {
    require_present(!words_.view().empty());
    return reinterpret_cast<const Prepared*>(words_.view().data());
  }

  SecretMatrix<Space> words_;
};

}  // namespace detail::mceliece
}  // namespace bitloom::inline BITLOOM_ISA
