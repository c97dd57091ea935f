// Scheme names that carry their parameters, such as OLSC-19-10.
#pragma once

#include <cctype>
#include <charconv>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include <bitloom/core/word.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

inline std::string upper_case(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  return upper;
}

inline std::string with_article(std::string_view name) {
  return (name.starts_with('E') || name.starts_with('O') || name.starts_with('X') ? "an " : "a ") + std::string(name);
}

inline std::string numbered_name(std::string family, std::initializer_list<Index> numbers) {
  for (const Index number : numbers) (family += '-') += std::to_string(number);
  return family;
}

/// The numbers in a name of that family, in either letter case; none for any other name.
inline std::vector<Index> numbers_in_name(std::string_view name, std::string_view family) {
  if (upper_case(name.substr(0, family.size())) != family) return {};
  std::vector<Index> numbers;
  for (name.remove_prefix(family.size()); !name.empty();) {
    const char* const start = name.data();
    const auto [end, fault] = std::from_chars(start + 1, start + name.size(), numbers.emplace_back());
    if (*start != '-' || fault != std::errc()) return {};
    name.remove_prefix(end - start);
  }
  return numbers;
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
