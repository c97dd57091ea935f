// Hexadecimal text of secrets. Library conversions look each digit up in a table, or branch on it.
#pragma once

#include <cstdint>
#include <span>

#include <bitloom/core/mask.hpp>
#include <bitloom/core/secret.hpp>

namespace cli {

/// `ten` is 'a' or 'A'.
inline bitloom::detail::SecretVector<char> to_hex(std::span<const std::uint8_t> bytes, char ten) {
  const auto digit = [ten](bitloom::Word value) {
    const bitloom::Word is_letter = bitloom::detail::mask_if_negative(9 - value);
    return static_cast<char>('0' + value + (is_letter & (ten - '0' - 10)));
  };
  bitloom::detail::SecretVector<char> text;
  text.reserve(2 * bytes.size());
  for (const std::uint8_t byte : bytes) {
    text.push_back(digit(byte >> 4));
    text.push_back(digit(byte & 15));
  }
  return text;
}

}  // namespace cli
