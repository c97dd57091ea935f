// QC-MDPC McEliece by polynomials. For study only: qc_mdpc.hpp says why.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <bitloom/core/entropy.hpp>
#include <bitloom/matrix/checks.hpp>
#include <bitloom/matrix/matrix.hpp>
#include <bitloom/qc_mdpc/decrypt.hpp>
#include <bitloom/qc_mdpc/encrypt.hpp>
#include <bitloom/qc_mdpc/keys.hpp>

namespace bitloom::inline BITLOOM_ISA {

/// Textbook QC-MDPC McEliece, FOR STUDY ONLY: a ciphertext shows nearly all of its message, and decrypting can give
/// away the key.
///
/// Messages and ciphertexts are the rows of matrices on `Space`; keys are on the host, and serve every space. A
/// randomised call takes 32 bytes from `random`, and given the same bytes has the same result on every space and as
/// DenseQcMdpc. Calls with a Context fence, and wipe its work space.
template <class Space = Kokkos::DefaultExecutionSpace>
class QcMdpc {
  using In = ConstMatrixView<Space>;
  using Out = MatrixView<Space>;

 public:
  using execution_space = Space;
  using PublicKey = qc_mdpc::PublicKey;
  using SecretKey = qc_mdpc::SecretKey;
  using KeyPair = qc_mdpc::KeyPair;

  /// Runs on the calling thread.
  template <RandomSource Random = SystemRandom>
  static KeyPair generate_keys(const qc_mdpc::Parameters& parameters, Random&& random = {}) {
    KeyPair keys{PublicKey(parameters), SecretKey(parameters)};
    keys.secret_key.support_ = detail::mdpc::draw_key(parameters, random, keys.public_key.allocate());
    return keys;
  }

  /// Each ciphertext is its message times G, plus a uniform error of weight t.
  template <RandomSource Random = SystemRandom>
  static void encrypt(Context<Space>& context, const PublicKey& key, In messages, Out ciphertexts,
                      Random&& random = {}) {
    const qc_mdpc::Parameters& parameters = key.parameters();
    detail::require_rows("encrypt", "the message", messages, parameters.message_bits());
    detail::require_output("encrypt", ciphertexts, messages.rows(), parameters.ciphertext_bits(), messages);
    detail::require_unmoved(!key.words_.empty());
    detail::Secret<detail::BatchSeed> seed;
    seed.draw(detail::mdpc::error_label, random);
    if (messages.empty()) return;
    const detail::Scratch<Word, Space> resident(context, std::span(key.words_));
    const detail::mdpc::EncryptJob job{
        parameters, seed, detail::Stack::of(messages), detail::Stack::of(ciphertexts), resident.data(), {}};
    detail::run_in_pieces(context, job, messages.rows());
  }

  template <RandomSource Random = SystemRandom>
  static Matrix<Space> encrypt(const PublicKey& key, In messages, Random&& random = {}) {
    detail::require_rows("encrypt", "the message", messages, key.parameters().message_bits());
    Context<Space> context;
    Matrix<Space> ciphertexts(context, messages.rows(), key.parameters().ciphertext_bits());
    encrypt(context, key, messages, ciphertexts, random);
    return ciphertexts;
  }

  /// Says for each row whether it decoded. Where it did not, that row of `messages` is untouched.
  [[nodiscard]] static std::vector<bool> decrypt(Context<Space>& context, const SecretKey& key, In ciphertexts,
                                                 Out messages) {
    const qc_mdpc::Parameters& parameters = key.parameters();
    detail::require_rows("decrypt", "the ciphertext", ciphertexts, parameters.ciphertext_bits());
    detail::require_output("decrypt", messages, ciphertexts.rows(), parameters.message_bits(), ciphertexts);
    detail::require_unmoved(!key.positions().empty());
    return detail::mdpc::decrypt(context, parameters, key.positions(), detail::Stack::of(ciphertexts), {},
                                 detail::Stack::of(messages));
  }

  /// Empty if any row fails to decode.
  [[nodiscard]] static std::optional<Matrix<Space>> decrypt(const SecretKey& key, In ciphertexts) {
    detail::require_rows("decrypt", "the ciphertext", ciphertexts, key.parameters().ciphertext_bits());
    Context<Space> context;
    Matrix<Space> messages(context, ciphertexts.rows(), key.parameters().message_bits());
    if (std::ranges::count(decrypt(context, key, ciphertexts, messages), false) != 0) return std::nullopt;
    return messages;
  }
};

}  // namespace bitloom::inline BITLOOM_ISA
