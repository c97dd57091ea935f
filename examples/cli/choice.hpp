// Parameters that come either from --scheme or from a set of numbers.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <bitloom/core/errors.hpp>

namespace cli {

inline constexpr bitloom::Index not_given = -1;

struct NumberOption {
  std::string name;
  bitloom::Index value;
  bool required = true;
};

/// Whether the scheme was named. Throws ArgumentError unless exactly one of the two forms was given, and in full.
inline bool named_in_place_of(const std::string& scheme, const std::vector<NumberOption>& numbers) {
  std::string hint = "\nhint: give either --scheme NAME, or all of";
  for (const NumberOption& number : numbers) hint += number.required ? " " + number.name : "";
  const auto given = [](const NumberOption& number) { return number.value != not_given; };
  const bool named = !scheme.empty();
  if (!named && std::none_of(numbers.begin(), numbers.end(), given)) {
    throw bitloom::ArgumentError("the parameters are missing" + hint);
  }
  const auto wrong = std::find_if(numbers.begin(), numbers.end(), [&](const NumberOption& number) {
    return named ? given(number) : number.required && !given(number);
  });
  if (wrong == numbers.end()) return named;
  throw bitloom::ArgumentError(wrong->name + (named ? " cannot be given with --scheme" : " is required") + hint);
}

/// Symbols are bits unless --symbol-bits was given.
inline bitloom::Index or_one_bit(bitloom::Index symbol_bits) { return symbol_bits == not_given ? 1 : symbol_bits; }

}  // namespace cli
