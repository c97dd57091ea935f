// The chunks of an encrypted file, in constant memory. docs/encryption.md specifies them.
#pragma once

#include <ostream>
#include <string>

#include <bitloom/envelope/encrypted_header.hpp>
#include <bitloom/io/input_file.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::encrypted {

inline constexpr Index chunk_bytes = Index{1} << 16;
inline constexpr Index tag_bytes = Aead::Tag::size;

inline Source source_of(InputFile& file) {
  return {file.name(), [&file](Out bytes) { return file.read(bytes); }};
}

inline void require_written(const std::ostream& stream, const std::string& name) {
  if (!stream) throw FileError("cannot write " + name + ": " + system_cause());
}

inline Sink sink_of(std::ostream& stream, const std::string& name) {
  return [&stream, name](In bytes) {
    write_bytes(stream, bytes);
    require_written(stream, name);
  };
}

/// Calls body(chunk, nonce, number) for each `size` bytes. Only the last chunk is shorter, and only a first one is
/// empty.
template <class Body>
void for_each_chunk(const Source& source, Index size, const Body& body) {
  // One byte more shows whether a chunk is the last.
  SecretVector<Byte> buffer(size + 1);
  Index held = 0;
  for (Word number = 0;; ++number) {
    held += source.read(std::span(buffer).subspan(held));
    const bool last = held <= size;
    std::array<Byte, Aead::Nonce::size> nonce{};
    std::memcpy(nonce.data(), &number, sizeof number);
    nonce.back() = last ? 1 : 0;
    body(std::span(buffer).first(std::min(held, size)), Aead::Nonce(nonce), number);
    if (last) return;
    buffer.front() = buffer.back();
    held = 1;
  }
}

/// Returns the length of the plaintext.
inline Index encrypt(const Source& source, const Sink& sink, std::span<const AnyRecipient> recipients,
                     const Generator& random) {
  const Aead::Key key = write_header(sink, recipients, random);
  Index total = 0;
  for_each_chunk(source, chunk_bytes, [&](Out chunk, const Aead::Nonce& nonce, Word /*number*/) {
    const Aead::Tag tag = Aead::seal(key, nonce, chunk, chunk);
    sink(chunk);
    sink(tag.bytes());
    total += std::ssize(chunk);
  });
  return total;
}

/// Writes each chunk once its tag has been checked. Returns the length of the plaintext.
inline Index decrypt(const Source& source, const Sink& sink, const AnyIdentity& identity) {
  const Aead::Key key = HeaderReader(source).read(identity);
  Index total = 0;
  for_each_chunk(source, chunk_bytes + tag_bytes, [&](Out chunk, const Aead::Nonce& nonce, Word number) {
    if (std::ssize(chunk) < tag_bytes + (number > 0 ? 1 : 0))
      source.refuse("it is cut short or extended, in chunk " + std::to_string(number + 1));
    const Out text = chunk.first(chunk.size() - tag_bytes);
    if (!Aead::open(key, nonce, text, text, Aead::Tag(chunk.last(tag_bytes)))) {
      source.refuse("it has been changed, cut short or extended, in chunk " + std::to_string(number + 1));
    }
    sink(text);
    total += std::ssize(text);
  });
  return total;
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::encrypted
