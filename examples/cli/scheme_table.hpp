// The schemes that the program knows, without their types, so that each command is written once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <bitloom/core/secret.hpp>

#include "attacks.hpp"
#include "kem_calls.hpp"

namespace cli {

using Role = bitloom::detail::KemRole;
using WipedBytes = bitloom::detail::SecretVector<std::uint8_t>;

/// How far a family of schemes can be trusted.
struct Standing {
  std::string_view summary;
  std::string_view details;
};

struct Scheme {
  std::string name;
  Standing standing;
  Attacks attacks;
  /// What key generation draws from its generator.
  std::size_t seed_bytes;
  bool keys_for_one_use;
  std::size_t (*size)(Role role);
  /// Throws ArgumentError if the length or the format is wrong.
  void (*require_valid)(Role role, BytesIn bytes);
  KemCalls on_cpu;
  /// Null in a build without a GPU.
  KemCalls on_gpu;
};

/// The KEMs, and then their hybrids.
const std::vector<Scheme>& all_schemes();

/// Ed25519, which is not among those. Of the calls it has only key generation on the CPU.
const Scheme& signing_scheme();

/// Its bare secret key is the private key, which is shorter than what a key file holds.
std::size_t bare_size(const Scheme& scheme, Role role);

/// Takes a name in any letter case, or its short form. Null if there is no such scheme.
const Scheme* find_scheme(const std::string& name);

/// As find_scheme, but throws ArgumentError.
const Scheme& scheme_named(const std::string& name);

bool is_ed25519(const std::string& name);
bool is_qc_mdpc(const std::string& name);
bool is_olsc(const std::string& name);

/// Why the name of Ed25519 or of a textbook scheme cannot serve as a KEM's. Empty for any other name.
std::string why_no_kem(const std::string& name);

/// Room for all the bytes of both sides.
struct Exchange {
  explicit Exchange(const Scheme& scheme)
      : public_key(scheme.size(Role::public_key)),
        secret_key(scheme.size(Role::secret_key)),
        ciphertext(scheme.size(Role::ciphertext)),
        sent(scheme.size(Role::shared_secret)),
        received(sent.size()) {}

  /// Not in constant time: only for secrets that protect nothing.
  bool agrees() const { return sent == received; }

  WipedBytes public_key;
  WipedBytes secret_key;
  WipedBytes ciphertext;
  WipedBytes sent;
  WipedBytes received;
};

}  // namespace cli
