// Keys and ciphertexts in the files that a command names.
#pragma once

#include <string>

#include "scheme_table.hpp"

namespace cli {

struct LoadedKey {
  const Scheme* scheme;
  WipedBytes bytes;
};

/// Reads a key file. With a `scheme_name` it takes bare bytes too, and a key file must be of that scheme.
LoadedKey read_key(const std::string& path, Role role, const std::string& scheme_name);

/// Likewise for Ed25519.
WipedBytes read_signing_key(const std::string& path, Role role, const std::string& scheme_name);

WipedBytes read_ciphertext(const std::string& path, const Scheme& scheme);

/// A bare key has no header to protect it from being overwritten, so its length must serve.
void require_no_bare_key(const std::string& path);

}  // namespace cli
