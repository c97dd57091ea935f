// The header of an encrypted file, for any KEM. docs/encryption.md specifies it.
#pragma once

#include <algorithm>
#include <charconv>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <bitloom/envelope/key_format.hpp>
#include <bitloom/io/errors.hpp>
#include <bitloom/symmetric/chacha20_poly1305.hpp>
#include <bitloom/symmetric/shake.hpp>

namespace bitloom::inline BITLOOM_ISA {

/// The input is not an intact encrypted file for this key. The message names it, and says what is known.
class DecryptionError : public FormatError {
 public:
  using FormatError::FormatError;
};

namespace detail::encrypted {

using Aead = ChaCha20Poly1305<Host>;
using In = std::span<const Byte>;
using Out = std::span<Byte>;
using Generator = std::function<void(Out)>;

inline constexpr std::string_view signature = "bitloom-encrypted ";
inline constexpr std::string_view first_line = "bitloom-encrypted 1\n";
inline constexpr std::size_t most_recipients = 1024;
inline constexpr std::size_t secret_bytes = 32;
inline constexpr std::size_t wrapped_key_bytes = Aead::Key::size + Aead::Tag::size;

/// A public key of any KEM.
struct AnyRecipient {
  std::string scheme;
  bool for_one_use;
  std::size_t ciphertext_bytes;
  std::function<void(Out ciphertext, Out secret, const Generator& random)> encapsulate;
};

/// A secret key of any KEM. Its call throws ArgumentError for a malformed ciphertext.
struct AnyIdentity {
  std::string scheme;
  bool for_one_use;
  std::function<void(In ciphertext, Out secret)> decapsulate;
};

/// An input that fills what it is given unless it ends first, and returns how much it filled.
struct Source {
  std::string name;
  std::function<Index(Out)> read;

  [[noreturn]] void refuse(const std::string& cause) const { throw DecryptionError(name + ": " + cause); }
};

/// An output, which throws if it cannot take the bytes.
using Sink = std::function<void(In)>;

inline Aead::Key next_key(Shake256& stream) {
  const auto squeeze = [&](Out bytes) { stream.squeeze(bytes); };
  return ItemAccess::drawn<Aead::Key>(squeeze);
}

/// It serves once, so its nonce is zero.
inline Aead::Key wrapping_key(In shared_secret) {
  return next_key(Shake256().absorb("bitloom file 1 wrap").absorb(shared_secret));
}

/// Derives what depends on the header and the file key: a check, which shows that all recipients have the same key, and
/// the key of the chunks.
class HeaderHash {
 public:
  HeaderHash() { stream_.absorb("bitloom file 1 payload"); }

  void absorb(In header_bytes) { stream_.absorb(header_bytes); }

  Aead::Key finish(In file_key, Out check) {
    stream_.absorb(file_key).squeeze(check);
    return next_key(stream_);
  }

 private:
  Shake256 stream_;
};

inline void require_recipient_count(std::size_t count) {
  if (count > 0 && count <= most_recipients) return;
  throw ArgumentError("a file can have from 1 to " + std::to_string(most_recipients) + " recipients, not " +
                      std::to_string(count));
}

inline void require_reusable(const std::string& scheme, bool for_one_use) {
  if (!for_one_use) return;
  throw ArgumentError(
      "a " + scheme +
      " key pair is for one use: a key that opens files is used again and again, and decoding failures could then "
      "reveal it\nhint: encrypt to a key of Classic-McEliece-6960119f+X25519");
}

inline void require_usable(std::span<const AnyRecipient> recipients) {
  require_recipient_count(recipients.size());
  for (const AnyRecipient& recipient : recipients) require_reusable(recipient.scheme, recipient.for_one_use);
}

/// Writes the header, and returns the key of the chunks.
inline Aead::Key write_header(const Sink& sink, std::span<const AnyRecipient> recipients, const Generator& random) {
  require_usable(recipients);
  const auto file_key = Aead::generate_key(random);
  std::vector<Byte> header(first_line.begin(), first_line.end());
  const auto append = [&](const auto& bytes) { header.insert(header.end(), bytes.begin(), bytes.end()); };
  const auto append_count = [&](std::size_t count) { append(std::array{Byte(count), Byte(count >> 8)}); };
  append_count(recipients.size());
  for (const AnyRecipient& recipient : recipients) {
    std::vector<Byte> ciphertext(recipient.ciphertext_bytes);
    SecretBytes<secret_bytes> secret;
    recipient.encapsulate(ciphertext, secret, random);
    std::array<Byte, Aead::Key::size> wrapped{};
    const auto tag = Aead::seal(wrapping_key(secret), ItemAccess::blank<Aead::Nonce>(), file_key.bytes(), wrapped);
    append_count(recipient.scheme.size());
    append(recipient.scheme);
    append_count(ciphertext.size());
    append(ciphertext);
    append(wrapped);
    append(tag.bytes());
  }
  HeaderHash hash;
  hash.absorb(header);
  std::array<Byte, secret_bytes> check{};
  Aead::Key key = hash.finish(file_key.bytes(), check);
  append(check);
  sink(header);
  return key;
}

/// Reads a header in constant memory. It throws DecryptionError for content that it refuses.
class HeaderReader {
 public:
  explicit HeaderReader(const Source& source) : source_(source) {}

  /// The key of the chunks.
  Aead::Key read(const AnyIdentity& identity) {
    require_reusable(identity.scheme, identity.for_one_use);
    read_first_line();
    const std::size_t recipients = read_count();
    if (recipients == 0 || recipients > most_recipients) source_.refuse(damaged);
    SecretBytes<Aead::Key::size> file_key;
    bool opened = false;
    bool scheme_found = false;
    std::string other_scheme;
    for (std::size_t i = 0; i < recipients; ++i) {
      const std::string scheme = read_scheme();
      const std::vector<Byte> ciphertext = take(read_count());
      const std::vector<Byte> wrapped = take(wrapped_key_bytes);
      if (scheme != identity.scheme) {
        other_scheme = scheme;
        continue;
      }
      scheme_found = true;
      opened = opened || unwrap(identity, ciphertext, wrapped, file_key);
    }
    if (!scheme_found) {
      source_.refuse("it was encrypted to " + with_article(other_scheme) + " key" +
                     (recipients > 1 ? " among others" : "") + ", but this is " + with_article(identity.scheme) +
                     " key");
    }
    if (!opened) source_.refuse("it was not encrypted to this key, or its header has been changed");

    std::array<Byte, secret_bytes> check{};
    Aead::Key key = hash_.finish(file_key, check);
    if (!secretly_equal(check, take_unhashed(check.size()))) source_.refuse(damaged);
    return key;
  }

 private:
  static constexpr const char* damaged = "its header has been changed";

  static bool unwrap(const AnyIdentity& identity, In ciphertext, In wrapped, Out file_key) {
    SecretBytes<secret_bytes> secret;
    try {
      identity.decapsulate(ciphertext, secret);
    } catch (const ArgumentError&) {
      return false;
    }
    return Aead::open(wrapping_key(secret), ItemAccess::blank<Aead::Nonce>(), wrapped.first(Aead::Key::size), file_key,
                      Aead::Tag(wrapped.last(Aead::Tag::size)));
  }

  /// All that a later version must keep is the signature and its number.
  void read_first_line() {
    std::string line(first_line.size(), '\0');
    const Out bytes(reinterpret_cast<Byte*>(line.data()), line.size());
    const Index length = source_.read(bytes);
    hash_.absorb(bytes);
    if (line == first_line) return;
    if (length == 0) source_.refuse("it is empty");
    if (line.starts_with(key_file_signature)) source_.refuse("this is a key file, not an encrypted one");
    if (!line.starts_with(signature)) source_.refuse("this is not a file that bitloom has encrypted");
    unsigned version = 0;
    std::from_chars(line.data() + signature.size(), line.data() + line.size(), version);
    if (version > 1) {
      source_.refuse("it has format version " + std::to_string(version) +
                     ", and this bitloom reads up to version 1\nhint: use a later release of bitloom");
    }
    source_.refuse(line.back() == '\r' ? "its line ends have been converted, as if it were text" : damaged);
  }

  /// Only a name that is safe to print.
  std::string read_scheme() {
    const std::vector<Byte> name = take(read_count());
    const auto is_plain = [](Byte c) { return c > ' ' && c <= '~'; };
    if (name.empty() || name.size() >= key_header_bytes || !std::all_of(name.begin(), name.end(), is_plain))
      source_.refuse(damaged);
    return {name.begin(), name.end()};
  }

  std::size_t read_count() {
    const std::vector<Byte> bytes = take(2);
    return bytes[0] | std::size_t{bytes[1]} << 8;
  }

  std::vector<Byte> take(std::size_t count) {
    std::vector<Byte> bytes = take_unhashed(count);
    hash_.absorb(bytes);
    return bytes;
  }

  std::vector<Byte> take_unhashed(std::size_t count) const {
    std::vector<Byte> bytes(count);
    if (source_.read(bytes) != std::ssize(bytes))
      source_.refuse("it is cut short inside its header, or that has been changed");
    return bytes;
  }

  const Source& source_;
  HeaderHash hash_;
};

}  // namespace detail::encrypted
}  // namespace bitloom::inline BITLOOM_ISA
