// The fuzz target for encrypted files.
#pragma once

#include <algorithm>
#include <sstream>
#include <string>

#include <bitloom/envelope/encryption.hpp>

#include "target.hpp"

namespace bitloom::fuzz {

namespace encrypted = detail::encrypted;

/// A KEM whose ciphertext is its secret.
inline void copy_secret(encrypted::In ciphertext, encrypted::Out secret) {
  if (ciphertext.size() != secret.size()) throw ArgumentError("the ciphertext has the wrong length");
  std::ranges::copy(ciphertext, secret.begin());
}

inline const Files& sealed_letters() {
  static const Files files = [] {
    const auto draw = [](encrypted::Out ciphertext, encrypted::Out secret, const encrypted::Generator& random) {
      random(ciphertext);
      copy_secret(ciphertext, secret);
    };
    const encrypted::AnyRecipient recipients[] = {{"toy", false, 32, draw}, {"other", false, 32, draw}};
    Files made;
    for (const std::size_t length : {0, 100, 65536, 65537}) {
      std::istringstream in(std::string(length, 'a'));
      std::ostringstream out;
      const auto fixed = [](encrypted::Out bytes) { std::ranges::fill(bytes, 7); };
      encrypted::encrypt(encrypted::source_of(in), encrypted::sink_of(out, "a seed"),
                         std::span(recipients).first(length == 100 ? 2 : 1), fixed);
      made.push_back(out.str());
    }
    return made;
  }();
  return files;
}

inline Files encrypted_seeds() { return sealed_letters(); }

inline void read_encrypted_file(const std::string& file) {
  std::istringstream in(file);
  std::ostringstream out;
  const bool is_seed = std::ranges::count(sealed_letters(), file) > 0;
  try {
    encrypted::decrypt(encrypted::source_of(in), encrypted::sink_of(out, "the output"), {"toy", false, copy_secret});
    require(is_seed, "no changed file opens");
  } catch (const DecryptionError& error) {
    require(!is_seed, "an intact file opens");
    require(std::string_view(error.what()).starts_with("the input stream"), "an error names its file");
  }
  require(out.view().find_first_not_of('a') == std::string_view::npos, "only authentic plaintext comes out");
}

}  // namespace bitloom::fuzz
