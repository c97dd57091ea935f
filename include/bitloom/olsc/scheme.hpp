// McEliece over Orthogonal Latin Square Codes. It is insecure: olsc.hpp says why.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include <bitloom/core/entropy.hpp>
#include <bitloom/olsc/decode.hpp>
#include <bitloom/olsc/keys.hpp>

namespace bitloom::inline BITLOOM_ISA {

namespace detail::olsc {

inline constexpr BatchSeed::Label error_label = "bitloom olsc error words";

}  // namespace detail::olsc

/// Agrawal, Bu and Kinsy's scheme. INSECURE, FOR STUDY ONLY: generic decoding breaks it far below its claimed level,
/// and with wide symbols one elimination does.
///
/// A message or a ciphertext is symbol_bits() rows of a matrix on `Space`, row j holding bit j of each symbol; a batch
/// is several, one under another. A randomised call takes 32 bytes from `random`, and given the same bytes has the same
/// result on every space. Every call fences, and wipes the Context's work space.
template <class Space = Kokkos::DefaultExecutionSpace>
class Olsc {
  using In = ConstMatrixView<Space>;
  using Out = MatrixView<Space>;

 public:
  using execution_space = Space;
  using PublicKey = olsc::PublicKey<Space>;
  using SecretKey = olsc::SecretKey<Space>;
  using KeyPair = olsc::KeyPair<Space>;

  /// The keys take k (n + k) bits, and making them about half as much again. Throws AllocationError without room.
  template <RandomSource Random = SystemRandom>
  static KeyPair generate_keys(Context<Space>& context, const olsc::Parameters& parameters, Random&& random = {}) {
    const Index k = parameters.message_bits();
    if (detail::on_host<Space>) {
      detail::require_host_words(3 * k * words_for(k + parameters.ciphertext_bits()) / 2, "making OLSC keys");
    }
    detail::Secret<detail::BatchSeed> seed;
    seed.draw(detail::olsc::key_label, random);
    KeyPair keys{PublicKey(context, parameters), SecretKey(context, detail::olsc::draw_layout(parameters, seed))};
    const detail::WorkspaceWiper<Space> wiper(context);
    detail::olsc::generate_matrices<Space>(context, keys.secret_key.layout_, seed, keys.secret_key.wide_.view(),
                                           keys.public_key.generator_.view());
    return keys;
  }

  template <RandomSource Random = SystemRandom>
  static KeyPair generate_keys(const olsc::Parameters& parameters, Random&& random = {}) {
    Context<Space> context;
    return generate_keys(context, parameters, random);
  }

  /// Each ciphertext is its message times G', plus an error with uniform non-zero symbols in t uniform positions.
  template <RandomSource Random = SystemRandom>
  static void encrypt(Context<Space>& context, const PublicKey& key, In messages, Out ciphertexts,
                      Random&& random = {}) {
    const olsc::Parameters& parameters = key.parameters();
    const Index planes = parameters.symbol_bits();
    const In generator = key.generator();
    detail::require_rows("encrypt", "the message", messages, parameters.message_bits(), planes);
    detail::require_output("encrypt", ciphertexts, messages.rows(), parameters.ciphertext_bits(), messages);
    detail::Secret<detail::BatchSeed> seed;
    seed.draw(detail::olsc::error_label, random);
    const detail::WorkspaceWiper<Space> wiper(context);
    const detail::Scratch<detail::BatchSeed, Space> resident(
        context, std::span(static_cast<const detail::BatchSeed*>(&seed), 1));
    detail::clear(context, ciphertexts);
    detail::for_each_index(
        context, "bitloom::olsc::errors", messages.rows() / planes, 2000,
        detail::DrawError{resident.data(), 0, parameters.errors(), planes, detail::Stack::of(ciphertexts)});
    detail::run_multiply(context, messages, generator, ciphertexts, detail::Update::add);
  }

  template <RandomSource Random = SystemRandom>
  static Matrix<Space> encrypt(const PublicKey& key, In messages, Random&& random = {}) {
    detail::require_rows("encrypt", "the message", messages, key.parameters().message_bits());
    Context<Space> context;
    Matrix<Space> ciphertexts(context, messages.rows(), key.parameters().ciphertext_bits());
    encrypt(context, key, messages, ciphertexts, random);
    return ciphertexts;
  }

  /// Says for each ciphertext whether it lies within t positions of a codeword. Where not, its message is untouched.
  [[nodiscard]] static std::vector<bool> decrypt(Context<Space>& context, const SecretKey& key, In ciphertexts,
                                                 Out messages) {
    const olsc::Parameters& parameters = key.parameters();
    const In unscrambler = key.unscrambler();
    detail::require_rows("decrypt", "the ciphertext", ciphertexts, parameters.ciphertext_bits(),
                         parameters.symbol_bits());
    detail::require_output("decrypt", messages, ciphertexts.rows(), parameters.message_bits(), ciphertexts);
    const detail::WorkspaceWiper<Space> wiper(context);
    return detail::olsc::decode(context, key.layout_, ciphertexts, unscrambler, messages);
  }

  /// Empty if any ciphertext fails.
  [[nodiscard]] static std::optional<Matrix<Space>> decrypt(const SecretKey& key, In ciphertexts) {
    detail::require_rows("decrypt", "the ciphertext", ciphertexts, key.parameters().ciphertext_bits());
    Context<Space> context;
    Matrix<Space> messages(context, ciphertexts.rows(), key.parameters().message_bits());
    if (std::ranges::count(decrypt(context, key, ciphertexts, messages), false) != 0) return std::nullopt;
    return messages;
  }
};

}  // namespace bitloom::inline BITLOOM_ISA
