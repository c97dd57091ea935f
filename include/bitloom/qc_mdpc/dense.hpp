// QC-MDPC McEliece with its keys written out as dense matrices. For study only: qc_mdpc.hpp says why.
#pragma once

#include <Kokkos_Profiling_ScopedRegion.hpp>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include <bitloom/core/entropy.hpp>
#include <bitloom/matrix/arithmetic.hpp>
#include <bitloom/matrix/construct.hpp>
#include <bitloom/matrix/matrix.hpp>
#include <bitloom/matrix/secret_matrix.hpp>
#include <bitloom/matrix/solve.hpp>
#include <bitloom/qc_mdpc/decrypt.hpp>
#include <bitloom/qc_mdpc/encrypt.hpp>
#include <bitloom/qc_mdpc/keygen.hpp>
#include <bitloom/qc_mdpc/parameters.hpp>

namespace bitloom::inline BITLOOM_ISA {

/// Textbook QC-MDPC McEliece, FOR STUDY ONLY: a ciphertext shows nearly all of its message, and decrypting can give
/// away the key.
///
/// Keys, messages and ciphertexts live in the memory of `Space`; a message or a ciphertext is a matrix of one row.
/// A randomised call takes 32 bytes from `random`, and given the same bytes has the same result on every space.
/// Every call fences, and wipes the Context's work space before it returns.
template <class Space = Kokkos::DefaultExecutionSpace>
class DenseQcMdpc {
 public:
  using execution_space = Space;

  class PublicKey {
   public:
    const qc_mdpc::Parameters& parameters() const { return parameters_; }
    /// Q, of k x p, in the generator matrix G = [I | Q].
    ConstMatrixView<Space> redundancy() const { return redundancy_; }

   private:
    friend DenseQcMdpc;

    PublicKey(const Context<Space>& context, const qc_mdpc::Parameters& parameters)
        : parameters_(parameters), redundancy_(context, parameters.message_bits(), parameters.block_size()) {}

    qc_mdpc::Parameters parameters_;
    Matrix<Space> redundancy_;
  };

  /// It can be moved but not copied, and is wiped on destruction.
  class SecretKey {
   public:
    const qc_mdpc::Parameters& parameters() const { return parameters_; }
    /// H, of p x n: the transposed circulant blocks, side by side.
    ConstMatrixView<Space> parity_check() const { return parity_check_.view(); }

   private:
    friend DenseQcMdpc;

    SecretKey(const Context<Space>& context, const qc_mdpc::Parameters& parameters)
        : parameters_(parameters), parity_check_(context, parameters.block_size(), parameters.ciphertext_bits()) {}

    qc_mdpc::Parameters parameters_;
    detail::SecretMatrix<Space> parity_check_;
    detail::mdpc::Support supports_;
  };

  struct KeyPair {
    PublicKey public_key;
    SecretKey secret_key;
  };

  /// The keys take (2 n0 - 1) p^2 bits, and making them n0 p^2 more and the work space of an inverse and a product.
  /// Throws AllocationError if there is no room.
  template <RandomSource Random = SystemRandom>
  static KeyPair generate_keys(Context<Space>& context, const qc_mdpc::Parameters& parameters, Random&& random = {}) {
    const Kokkos::Profiling::ScopedRegion region("bitloom::qc_mdpc::generate_keys");
    // Allocating comes first, so that a size beyond the memory fails at once.
    require_room(parameters);
    KeyPair keys{PublicKey(context, parameters), SecretKey(context, parameters)};
    detail::SecretMatrix<Space> circulants(context, parameters.ciphertext_bits(), parameters.block_size());
    const detail::WorkspaceWiper<Space> wiper(context);

    keys.secret_key.supports_ = detail::mdpc::draw_key(parameters, random);
    stack_circulants(context, parameters, keys.secret_key.supports_, circulants.view());
    transpose(context, circulants.view(), keys.secret_key.parity_check_.view());
    const MatrixView<Space> last = circulants.view().row_range(parameters.message_bits(), parameters.block_size());
    if (!inverse(context, last, last)) throw Error("QC-MDPC: elimination failed on a block that has an inverse");
    multiply(context, circulants.view().row_range(0, parameters.message_bits()), last, keys.public_key.redundancy_);
    return keys;
  }

  template <RandomSource Random = SystemRandom>
  static KeyPair generate_keys(const qc_mdpc::Parameters& parameters, Random&& random = {}) {
    Context<Space> context;
    return generate_keys(context, parameters, random);
  }

  /// ciphertext = message G + e, for a uniform e of weight t.
  template <RandomSource Random = SystemRandom>
  static void encrypt(Context<Space>& context, const PublicKey& key, ConstMatrixView<Space> message,
                      MatrixView<Space> ciphertext, Random&& random = {}) {
    const Kokkos::Profiling::ScopedRegion region("bitloom::qc_mdpc::encrypt");
    const qc_mdpc::Parameters& parameters = key.parameters();
    require_row("encrypt", "the message", message, parameters.message_bits());
    detail::require_output("encrypt", ciphertext, 1, parameters.ciphertext_bits(), message);
    detail::Secret<detail::BatchSeed> seed;
    seed.draw(detail::mdpc::error_label, random);
    const detail::WorkspaceWiper<Space> wiper(context);

    const detail::ScratchMatrix<Space> redundancy(context, 1, parameters.block_size());
    multiply(context, message, key.redundancy(), redundancy);
    const detail::mdpc::EncryptJob job{parameters,
                                       seed,
                                       detail::Stack::of(message),
                                       detail::Stack::of(ciphertext),
                                       nullptr,
                                       detail::Stack::of(redundancy.view())};
    detail::run_in_pieces(context, job, 1);
  }

  template <RandomSource Random = SystemRandom>
  static Matrix<Space> encrypt(const PublicKey& key, ConstMatrixView<Space> message, Random&& random = {}) {
    Context<Space> context;
    Matrix<Space> ciphertext(context, 1, key.parameters().ciphertext_bits());
    encrypt(context, key, message, ciphertext, random);
    return ciphertext;
  }

  /// Sets `message` and returns true; or returns false, with `message` untouched, if decoding fails.
  [[nodiscard]] static bool decrypt(Context<Space>& context, const SecretKey& key, ConstMatrixView<Space> ciphertext,
                                    MatrixView<Space> message) {
    const Kokkos::Profiling::ScopedRegion region("bitloom::qc_mdpc::decrypt");
    const qc_mdpc::Parameters& parameters = key.parameters();
    require_row("decrypt", "the ciphertext", ciphertext, parameters.ciphertext_bits());
    detail::require_output("decrypt", message, 1, parameters.message_bits(), ciphertext);
    const detail::WorkspaceWiper<Space> wiper(context);

    const detail::ScratchMatrix<Space> syndrome(context, 1, parameters.block_size());
    multiply_vector(context, key.parity_check(), ciphertext, syndrome);
    return detail::mdpc::decrypt(context, parameters, key.supports_, detail::Stack::of(ciphertext),
                                 detail::Stack::of(syndrome.view()), detail::Stack::of(message))
        .front();
  }

  [[nodiscard]] static std::optional<Matrix<Space>> decrypt(const SecretKey& key, ConstMatrixView<Space> ciphertext) {
    Context<Space> context;
    Matrix<Space> message(context, 1, key.parameters().message_bits());
    if (!decrypt(context, key, ciphertext, message)) return std::nullopt;
    return message;
  }

 private:
  static void require_row(const char* call, const char* name, ConstMatrixView<Space> row, Index bits) {
    if (row.rows() == 1 && row.cols() == bits) return;
    detail::refuse_shapes(call, "this key needs one row of " + std::to_string(bits) + " bits", {{name, row}});
  }

  /// The host would grant each matrix by itself, and end the process when together they were too much.
  static void require_room(const qc_mdpc::Parameters& parameters) {
    const Index rows = 3 * parameters.ciphertext_bits() - parameters.block_size();
    const Index bytes = rows * words_for(parameters.block_size()) * Index{sizeof(Word)};
    if (detail::on_host<Space> && bytes > detail::host_memory_bytes()) {
      throw AllocationError("cannot allocate " + std::to_string(bytes >> 20) + " MiB for dense QC-MDPC keys with a " +
                            detail::shape_text(parameters.block_size(), parameters.ciphertext_bits()) +
                            " parity-check matrix");
    }
  }

  /// out = the transpose of H: the circulant matrix of each block, one under another.
  static void stack_circulants(Context<Space>& context, const qc_mdpc::Parameters& parameters,
                               const detail::mdpc::Support& supports, MatrixView<Space> out) {
    const Index size = parameters.block_size();
    const Index stride = words_for(size);
    detail::SecretVector<Word> packed(parameters.blocks() * stride);
    const MatrixView<detail::Host> polynomials(packed.data(), parameters.blocks(), size, stride);
    auto position = supports.begin();
    for (Index block = 0; block < parameters.blocks(); ++block) {
      for (Index i = 0; i < parameters.block_weight(block); ++i) polynomials.flip(block, *position++);
    }
    const detail::ScratchMatrix<Space> first_rows(context, parameters.blocks(), size);
    upload(context, polynomials, first_rows);
    for (Index block = 0; block < parameters.blocks(); ++block) {
      fill_circulant(context, first_rows.row_range(block, 1), out.row_range(block * size, size));
    }
  }
};

}  // namespace bitloom::inline BITLOOM_ISA
