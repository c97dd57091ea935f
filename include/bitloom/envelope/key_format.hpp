// The bytes of a key file, for any scheme: a header line, the key, and SHA-256 of both. docs/kems.md specifies them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <ostream>
#include <span>
#include <string>
#include <string_view>

#include <bitloom/core/errors.hpp>
#include <bitloom/core/names.hpp>
#include <bitloom/symmetric/sha256.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

inline constexpr std::string_view key_file_signature = "bitloom-key ";
inline constexpr unsigned key_file_version = 1;
/// The length is fixed, so that finding the header's end never looks at a byte of the key.
inline constexpr std::size_t key_header_bytes = 64;
inline constexpr std::size_t key_checksum_bytes = 32;

/// What a header says about its key.
struct KeyLabel {
  std::string scheme;
  bool secret = false;

  std::string role() const { return secret ? "secret" : "public"; }
  std::string description() const { return with_article(scheme) + " " + role() + " key"; }

  friend bool operator==(const KeyLabel&, const KeyLabel&) = default;
};

/// A header up to the scheme's name.
inline std::string key_header_start(const KeyLabel& label) {
  return std::string(key_file_signature) + std::to_string(key_file_version) + ' ' + label.role() + ' ';
}

inline std::string key_header(const KeyLabel& label) {
  std::string header = key_header_start(label) + label.scheme;
  if (header.size() >= key_header_bytes)
    throw ArgumentError("the name " + label.scheme + " is too long for a key file");
  header.resize(key_header_bytes - 1, ' ');
  return header + '\n';
}

inline auto key_checksum(const KeyLabel& label, std::span<const std::uint8_t> key) {
  return Sha256().absorb(key_header(label)).absorb(key).digest();
}

inline void write_bytes(std::ostream& out, std::span<const std::uint8_t> bytes) {
  out.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

inline void write_key_file(std::ostream& out, const KeyLabel& label, std::span<const std::uint8_t> key) {
  out << key_header(label);
  write_bytes(out, key);
  write_bytes(out, key_checksum(label, key));
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
