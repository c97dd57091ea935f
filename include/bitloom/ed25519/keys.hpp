// The bytes of Ed25519's keys and signatures.
#pragma once

#include <string>
#include <string_view>

#include <bitloom/ed25519/running.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {
namespace curve {

struct Ed25519Parameters {
  static constexpr std::string_view name = "Ed25519";
};

struct PrivateKeyKind : PlainKind<number_bytes, true> {
  static std::string description() { return "an Ed25519 private key"; }
};

struct ExpandedKeyKind : PlainKind<2 * number_bytes, true> {
  static std::string description() { return "an expanded Ed25519 key"; }
};

struct ScalarKind : PlainKind<number_bytes, true> {
  static std::string description() { return "an Ed25519 scalar"; }
};

struct SignatureKind : PlainKind<2 * number_bytes> {
  static std::string description() { return "an Ed25519 signature"; }
};

}  // namespace curve

template <>
struct KemFormat<curve::Ed25519Parameters> {
  static constexpr std::size_t size(KemRole role) {
    return role == KemRole::secret_key ? curve::signing_key_bytes : curve::number_bytes;
  }

  /// One message signed under two public keys reveals the scalar, so a secret key with a wrong one is refused.
  static void check(KemRole role, std::span<const std::uint8_t> bytes) {
    if (role != KemRole::secret_key) return;
    SecretBytes<curve::signing_key_bytes> own;
    const Strings whole = Strings::shared(own);
    curve::run_one(
        curve::DeriveKeys{Strings::shared(bytes.first(curve::public_key_at)),
                          {whole.field(curve::public_key_at, curve::number_bytes), whole, &curve::base_table()}});
    if (!secretly_equal(own, bytes))
      throw ArgumentError("this Ed25519 secret key holds a public key that is not its own");
  }
};

template <>
inline constexpr bool only_set_checked<SecretKey<curve::Ed25519Parameters>> = true;

namespace curve {

/// Secret keys come one at a time or in a Batch, and never as a view of bytes that nothing has checked.
template <class T, class Space, class Key = SecretKey<Ed25519Parameters>>
concept SigningKeys = std::is_same_v<T, Batch<Key, Space>> || std::is_same_v<T, HostBatch<Key>>;

template <class T, class Space>
concept OneOrEachSigningKey = std::is_same_v<T, SecretKey<Ed25519Parameters>> || SigningKeys<T, Space>;

}  // namespace curve
}  // namespace bitloom::inline BITLOOM_ISA::detail
