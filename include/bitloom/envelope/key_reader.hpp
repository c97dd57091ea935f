// Reads a key file or a bare key. It reads no more than the scheme's keys have.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>

#include <bitloom/core/mask.hpp>
#include <bitloom/core/secret.hpp>
#include <bitloom/envelope/key_format.hpp>
#include <bitloom/io/input_file.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Whether `bytes` starts with `prefix`. Only the answer is revealed.
template <class Prefix>
bool secretly_starts_with(std::span<const std::uint8_t> bytes, const Prefix& prefix) {
  return secretly_equal(bytes.first(std::min(bytes.size(), prefix.size())),
                        {reinterpret_cast<const std::uint8_t*>(prefix.data()), prefix.size()});
}

/// Throws FormatError for content that it refuses.
class KeyReader {
 public:
  explicit KeyReader(InputFile& file) : file_(file) { read_up_to(key_header_bytes); }

  bool empty() const { return bytes_.empty(); }
  bool is_key_file() const { return secretly_starts_with(bytes_, key_file_signature); }

  KeyLabel label() const {
    if (empty()) refuse("the file is empty");
    if (!is_key_file()) refuse("this is not a bitloom key file");
    const std::string header(reinterpret_cast<const char*>(bytes_.data()), std::min(bytes_.size(), key_header_bytes));
    require_known_version(header);
    if (header.size() < key_header_bytes) refuse("the key file is cut short, inside its header");

    KeyLabel found{"", header.starts_with(key_header_start({"", true}))};
    const auto first = header.begin() + std::ssize(key_header_start(found));
    found.scheme.assign(first, std::find_if(first, header.end() - 1, [](char c) { return c <= ' ' || c > '~'; }));
    if (found.scheme.empty() || header != key_header(found)) refuse("the key file's header is damaged");
    return found;
  }

  /// The key of `size` bytes in a key file. It takes the reader's buffer, since a key may be large.
  SecretVector<std::uint8_t> read_key(const KeyLabel& wanted, std::size_t size) {
    const KeyLabel found = label();
    if (found != wanted) refuse("this is " + found.description() + ", but " + wanted.description() + " is needed");
    const std::size_t whole = key_header_bytes + size + key_checksum_bytes;
    read_up_to(whole + 1);
    const std::string due = std::to_string(whole) + " bytes";
    if (bytes_.size() < whole) refuse("the key file is cut short, at " + std::to_string(bytes_.size()) + " of " + due);
    if (bytes_.size() > whole) refuse("the key file goes on past its " + due);

    const std::span<const std::uint8_t> key(bytes_.data() + key_header_bytes, size);
    if (!secretly_starts_with(std::span(bytes_).last(key_checksum_bytes), key_checksum(found, key))) {
      refuse("the key file is damaged: its checksum does not match");
    }
    bytes_.resize(key_header_bytes + size);
    bytes_.erase(bytes_.begin(), bytes_.begin() + key_header_bytes);
    return std::exchange(bytes_, {});
  }

  /// The whole input, which must be `size` bytes. `description` says what they stand for.
  SecretVector<std::uint8_t> read_bare(const std::string& description, std::size_t size) {
    read_up_to(size + 1);
    if (bytes_.size() == size) return bytes_;
    std::string found = std::to_string(bytes_.size());
    if (bytes_.size() > size) {
      const auto length = file_.length();
      found = length ? std::to_string(*length) : "more";
    }
    refuse(description + " has " + std::to_string(size) + " bytes, but this has " + found);
  }

  [[noreturn]] void refuse(const std::string& cause) const { throw FormatError(file_.name() + ": " + cause); }

 private:
  /// All that a later version must keep is the signature and its number.
  void require_known_version(const std::string& header) const {
    unsigned version = 0;
    std::from_chars(header.data() + key_file_signature.size(), header.data() + header.size(), version);
    if (version <= key_file_version) return;
    refuse("the key file has format version " + std::to_string(version) + ", and this bitloom reads up to version " +
           std::to_string(key_file_version) + "\nhint: use a later release of bitloom");
  }

  /// In steps, so that a header cannot claim more memory than its file fills.
  void read_up_to(std::size_t total) {
    constexpr std::size_t first_step = std::size_t{1} << 21;
    for (std::size_t held = bytes_.size(); held < total && held == bytes_.size();) {
      const std::size_t before = std::exchange(held, std::min(total, 2 * held + first_step));
      bytes_.resize(held);
      bytes_.resize(before + file_.read(std::span(bytes_).subspan(before)));
    }
  }

  InputFile& file_;
  SecretVector<std::uint8_t> bytes_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
