// Byte strings, for known answers.
#pragma once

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

inline void append(Bytes& bytes, std::span<const std::uint8_t> more) {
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
