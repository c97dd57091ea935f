// Keys, ciphertexts and shared secrets: each a type of its own around the standard's bytes.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include <bitloom/core/errors.hpp>
#include <bitloom/core/mask.hpp>
#include <bitloom/core/secret.hpp>
#include <bitloom/core/view.hpp>

namespace bitloom::inline BITLOOM_ISA {
namespace detail {

enum class KemRole : std::uint8_t { public_key, secret_key, ciphertext, shared_secret };

constexpr bool is_secret(KemRole role) { return role == KemRole::secret_key || role == KemRole::shared_secret; }

template <class Parameters>
std::string describe(KemRole role) {
  constexpr std::array names{"public key", "secret key", "ciphertext", "shared secret"};
  return "a " + std::string(Parameters::name) + " " + names[static_cast<std::size_t>(role)];
}

/// What a scheme says about its bytes. A specialisation has size(role), and check(role, bytes) for what else it
/// requires.
template <class Parameters>
struct KemFormat;

template <class Parameters>
void require_size(KemRole role, std::size_t size) {
  const std::size_t expected = KemFormat<Parameters>::size(role);
  if (size == expected) return;
  throw ArgumentError(describe<Parameters>(role) + " has " + std::to_string(expected) + " bytes, not " +
                      std::to_string(size));
}

template <class Parameters>
void require_valid(KemRole role, std::span<const std::uint8_t> bytes) {
  require_size<Parameters>(role, bytes.size());
  KemFormat<Parameters>::check(role, bytes);
}

/// Lets a scheme fill the bytes of its results.
struct KemAccess {
  template <class Item>
  static Item blank() {
    return Item();
  }

  template <class Item>
  static std::span<std::uint8_t> writable(Item& item) {
    return item.bytes_;
  }
};

/// Keys are on the heap, so that no call needs a large stack. Secret ones are wiped on destruction.
template <class Parameters, KemRole Role>
class KemBytes {
 public:
  static constexpr std::size_t size = KemFormat<Parameters>::size(Role);

  /// Throws ArgumentError if the length or the format is wrong.
  explicit KemBytes(std::span<const std::uint8_t> bytes) : KemBytes(checked(bytes)) {
    // GCC does not see that a wrong length has thrown, and warns of an overrun.
    std::copy_n(bytes.begin(), std::min(bytes.size(), size), bytes_.begin());
  }

  /// Empty for a key that has been moved from.
  std::span<const std::uint8_t> bytes() const { return bytes_; }

  /// Takes the same time wherever they differ.
  friend bool operator==(const KemBytes& a, const KemBytes& b) {
    if (a.bytes_.size() != b.bytes_.size()) return false;
    Word difference = 0;
    for (std::size_t i = 0; i < a.bytes_.size(); ++i) difference |= a.bytes_[i] ^ b.bytes_[i];
    return declassify(mask_if_zero(difference)) != 0;
  }

 private:
  friend struct KemAccess;
  static constexpr bool is_key = Role == KemRole::public_key || Role == KemRole::secret_key;
  using Heap = std::conditional_t<is_secret(Role), SecretVector<std::uint8_t>, std::vector<std::uint8_t>>;
  using Inline = std::conditional_t<is_secret(Role), SecretBytes<size>, std::array<std::uint8_t, size>>;

  explicit KemBytes(Unchecked /*tag*/ = {}) {
    if constexpr (is_key) bytes_.resize(size);
  }

  static Unchecked checked(std::span<const std::uint8_t> bytes) {
    require_valid<Parameters>(Role, bytes);
    return {};
  }

  std::conditional_t<is_key, Heap, Inline> bytes_{};
};

template <class Item>
struct KemItem;

template <class ItsParameters, KemRole Role>
struct KemItem<KemBytes<ItsParameters, Role>> {
  static constexpr KemRole role = Role;
};

}  // namespace detail

template <class Parameters>
using PublicKey = detail::KemBytes<Parameters, detail::KemRole::public_key>;
template <class Parameters>
using SecretKey = detail::KemBytes<Parameters, detail::KemRole::secret_key>;
template <class Parameters>
using Ciphertext = detail::KemBytes<Parameters, detail::KemRole::ciphertext>;
template <class Parameters>
using SharedSecret = detail::KemBytes<Parameters, detail::KemRole::shared_secret>;

template <class Parameters>
struct KeyPair {
  PublicKey<Parameters> public_key;
  SecretKey<Parameters> secret_key;
};

template <class Parameters>
struct Encapsulation {
  Ciphertext<Parameters> ciphertext;
  SharedSecret<Parameters> secret;
};

}  // namespace bitloom::inline BITLOOM_ISA
