// How people and programs spell bits, comments and decoration in text.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include <bitloom/io/tokens.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// The bit that `cell` spells: as a number in any notation, as a truth value, or as GAP prints it.
inline std::optional<bool> spelt_bit(std::string_view cell) {
  if (const auto number = parse_number<double>(cell)) {
    return *number == 0 || *number == 1 ? std::optional(*number == 1) : std::nullopt;
  }
  const std::string word = lower_case(cell);
  if (word == "true" || word == "z(2)^0") return true;
  if (word == "false" || word == "0*z(2)" || word == ".") return false;
  return std::nullopt;
}

inline bool is_ellipsis(std::string_view cell) {
  constexpr std::string_view ellipsis = "\xe2\x80\xa6";
  return cell.find("..") != std::string_view::npos || cell.starts_with(ellipsis);
}

/// A line drawn between rows, as in Sage's subdivided matrices and Markdown's tables.
inline bool is_rule(std::string_view cell) { return cell.size() >= 3 && consists_of(cell, "-+=:"); }

/// A spreadsheet's #N/A or #REF! is a cell, and must not hide its row.
inline bool starts_comment(std::string_view text) {
  const auto starts_with = [&](std::string_view start) { return text.starts_with(start); };
  const auto errors = {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"};
  return starts_with("%") || starts_with("//") || starts_with("```") ||
         (starts_with("#") && std::none_of(errors.begin(), errors.end(), starts_with));
}

/// Why `cell` is not an entry.
inline std::string not_a_bit_text(std::string_view cell) {
  if (is_ellipsis(cell)) return "the printout is shortened with '...', so entries are missing; save the matrix in full";
  if (!parse_number<Index>(cell)) return excerpt(cell) + " is not 0 or 1";
  return excerpt(cell) +
         " is not 0 or 1; sizes, positions, circulant shifts and larger fields do not make a bit matrix";
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
