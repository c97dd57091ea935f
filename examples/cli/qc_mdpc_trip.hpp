// One QC-MDPC key pair, and messages taken through it with the clock running.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <type_traits>

#include <bitloom/matrix.hpp>
#include <bitloom/qc_mdpc.hpp>
#include <bitloom/symmetric/sha256.hpp>

#include "hex.hpp"
#include "report.hpp"
#include "seed.hpp"
#include "stopwatch.hpp"

namespace cli {

inline constexpr const char* qc_mdpc_notice =
    "textbook QC-MDPC is for study only: a ciphertext shows its message, so never protect data with it";

/// `Scheme` is either route: QcMdpc or DenseQcMdpc.
template <class Scheme>
class QcMdpcTrip {
 public:
  using Space = typename Scheme::execution_space;

  /// Generates the keys.
  QcMdpcTrip(bitloom::Context<Space>& context, const bitloom::qc_mdpc::Parameters& parameters,
             bitloom::SeededRandom& random)
      : context_(context.space()),
        random_(random),
        keys_(generate_keys(context, parameters, random)),
        keygen_seconds_(clock_.lap()),
        ciphertext_(context, 1, parameters.ciphertext_bits()),
        decrypted_(context, 1, parameters.message_bits()) {}

  /// Encrypts and decrypts one row of message_bits().
  void send(bitloom::ConstMatrixView<Space> message) {
    clock_.lap();
    Scheme::encrypt(context_, keys_.public_key, message, ciphertext_, random_);
    encrypt_seconds_ += clock_.lap();
    const bool decoded = decrypt();
    decrypt_seconds_ += clock_.lap();
    ++messages_;
    digest_ciphertext();
    if (!decoded || !bitloom::equal(context_, decrypted_, message)) ++failures_;
  }

  void send_random() {
    bitloom::Matrix<Space> message(context_, 1, decrypted_.cols());
    bitloom::fill_random(context_, draw_number(random_), message);
    send(message);
  }

  bool recovered() const { return failures_ == 0; }

  Report report() const {
    const bitloom::qc_mdpc::Parameters& parameters = keys_.public_key.parameters();
    Report result;
    result.add("notice", std::string(qc_mdpc_notice));
    result.add("route", std::string(dense ? "dense" : "polynomial"));
    result.add("blocks", parameters.blocks());
    result.add("block_size", parameters.block_size());
    result.add("weight", parameters.weight());
    result.add("errors", parameters.errors());
    result.add("message_bits", parameters.message_bits());
    result.add("ciphertext_bits", parameters.ciphertext_bits());
    result.add("keygen_seconds", keygen_seconds_);
    result.add("encrypt_seconds", encrypt_seconds_);
    result.add("decrypt_seconds", decrypt_seconds_);
    result.add("messages", messages_);
    const auto digits = to_hex(ciphertexts_.digest(), 'a');
    result.add("ciphertexts_sha256", std::string(digits.begin(), digits.end()));
    result.add("failures", failures_);
    result.add("recovered", recovered());
    return result;
  }

 private:
  static constexpr bool dense = std::is_same_v<Scheme, bitloom::DenseQcMdpc<Space>>;

  static typename Scheme::KeyPair generate_keys([[maybe_unused]] bitloom::Context<Space>& context,
                                                const bitloom::qc_mdpc::Parameters& parameters,
                                                bitloom::SeededRandom& random) {
    if constexpr (dense) {
      return Scheme::generate_keys(context, parameters, random);
    } else {
      return Scheme::generate_keys(parameters, random);
    }
  }

  bool decrypt() {
    const auto decoded = Scheme::decrypt(context_, keys_.secret_key, ciphertext_, decrypted_);
    if constexpr (dense) {
      return decoded;
    } else {
      return decoded.front();
    }
  }

  void digest_ciphertext() {
    const bitloom::HostMatrix row = bitloom::to_host(context_, ciphertext_);
    ciphertexts_.absorb(std::span(reinterpret_cast<const std::uint8_t*>(row.view().data()), (row.cols() + 7) / 8));
  }

  /// Apart from key generation's, since each call wipes all of its Context's work space.
  bitloom::Context<Space> context_;
  bitloom::SeededRandom& random_;
  Stopwatch clock_;
  typename Scheme::KeyPair keys_;
  double keygen_seconds_;
  double encrypt_seconds_ = 0;
  double decrypt_seconds_ = 0;
  bitloom::Matrix<Space> ciphertext_;
  bitloom::Matrix<Space> decrypted_;
  /// Lets two runs be compared.
  bitloom::Sha256 ciphertexts_;
  bitloom::Index messages_ = 0;
  bitloom::Index failures_ = 0;
};

}  // namespace cli
