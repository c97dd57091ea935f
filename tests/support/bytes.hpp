// Byte strings, for known answers.
#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bitloom::test {

using Bytes = std::vector<std::uint8_t>;

inline std::string hex(const Bytes& bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const std::uint8_t byte : bytes) text += {digits[byte >> 4], digits[byte & 15]};
  return text;
}

inline Bytes from_hex(std::string_view digits) {
  Bytes bytes(digits.size() / 2);
  for (std::size_t i = 0; i < bytes.size(); ++i) std::from_chars(&digits[2 * i], &digits[2 * i] + 2, bytes[i], 16);
  return bytes;
}

inline Bytes from_text(std::string_view text) { return {text.begin(), text.end()}; }

inline Bytes slice(const Bytes& bytes, std::ptrdiff_t first, std::ptrdiff_t count) {
  return {bytes.begin() + first, bytes.begin() + first + count};
}

/// Inlined, it makes GCC 12 see overruns.
[[gnu::noinline]] inline void append(Bytes& bytes, std::span<const std::uint8_t> more) {
  bytes.insert(bytes.end(), more.begin(), more.end());
}

/// The next `count` bytes of a generator.
template <class Generator>
Bytes drawn_from(Generator&& generator, std::size_t count) {
  Bytes bytes(count);
  generator(bytes);
  return bytes;
}

/// The next `count` bytes of an extendable-output function.
template <class Function>
Bytes squeezed(Function&& function, std::size_t count) {
  Bytes bytes(count);
  function.squeeze(bytes);
  return bytes;
}

}  // namespace bitloom::test
