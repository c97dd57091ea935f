// Lines, tokens and numbers, for the formats that are text.
#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <bitloom/io/source.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

inline constexpr std::size_t longest_token = 512;

constexpr bool is_blank(int c) { return c == ' ' || c == '\t' || c == '\f' || c == '\v'; }
constexpr bool is_line_end(int c) { return c == '\n' || c == '\r' || c == end_of_file; }
constexpr bool is_binary_digit(int c) { return c == '0' || c == '1'; }

constexpr bool is_letter(int c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

inline bool consists_of(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

inline bool is_digits(std::string_view text) { return consists_of(text, "0123456789"); }

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

/// A piece of a file as a message may show it: short, in quotes, and printable whatever the file held.
inline std::string excerpt(std::string_view text) {
  constexpr std::size_t shown = 40;
  constexpr std::string_view hex = "0123456789abcdef";
  std::string result = "'";
  for (const unsigned char c : text.substr(0, shown)) {
    if (c >= ' ' && c <= '~') {
      result += static_cast<char>(c);
    } else {
      result += {'\\', 'x', hex[c >> 4], hex[c & 15]};
    }
  }
  return result + (text.size() > shown ? "...'" : "'");
}

/// The non-empty pieces of `text` between `separators`.
inline std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t first = text.find_first_not_of(separators); first != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, first);
    pieces.push_back(text.substr(first, end - first));
    first = text.find_first_not_of(separators, end);
  }
  return pieces;
}

/// The number that is the whole of `token`.
template <class Number>
std::optional<Number> parse_number(std::string_view token) {
  if (token.starts_with('+')) token.remove_prefix(1);
  Number value{};
  const auto [stop, error] = std::from_chars(token.data(), token.data() + token.size(), value);
  return error == std::errc() && stop == token.data() + token.size() ? std::optional(value) : std::nullopt;
}

/// A size, a count or an index. `what` is its name in a complaint.
inline Index parse_count(const Source& source, std::string_view token, const char* what) {
  const auto count = parse_number<Index>(token);
  if (count && *count >= 0) return *count;
  if (token.empty()) source.refuse(std::string(what) + " is missing");
  source.refuse(std::string(what) + " is " + excerpt(token) +
                (is_digits(token) ? ", which is too large" : ", not a whole number from 0 up"));
}

/// The rest of the line, as far as the buffer reaches.
inline std::string_view peek_line(Source& source) {
  const auto line_of = [](std::string_view bytes) { return bytes.substr(0, bytes.find_first_of("\r\n")); };
  const std::string_view line = line_of(source.ahead());
  return line.size() < source.ahead().size() ? line : line_of(source.ahead(Source::capacity));
}

inline void skip_blanks(Source& source) {
  while (is_blank(source.peek())) source.skip();
}

inline void skip_to_line_end(Source& source) {
  while (!is_line_end(source.peek())) source.skip();
}

/// Moves to the start of the next line. A line ends in LF, CRLF or CR.
inline void skip_line(Source& source) {
  skip_to_line_end(source);
  const std::string_view end = source.ahead(3);
  const std::size_t length = end.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, end.size());
  source.skip(length);
  if (end.size() > length) source.count_line();
}

/// The bytes up to the first for which `ends` holds.
template <class Ends>
std::string_view take_until(Source& source, const Ends& ends) {
  const std::string_view bytes = source.ahead(longest_token).substr(0, longest_token);
  std::size_t length = 0;
  while (length < bytes.size() && !ends(static_cast<unsigned char>(bytes[length]))) ++length;
  if (length == longest_token) source.refuse(excerpt(bytes) + " is too long to be a number");
  source.skip(length);
  return bytes.substr(0, length);
}

/// The next token on this line; empty if only a comment is left.
inline std::string_view take_token(Source& source, char comment) {
  skip_blanks(source);
  return take_until(source, [=](int c) { return is_blank(c) || is_line_end(c) || c == comment; });
}

/// The next token on this line as a count. Plain digits, which are nearly all that a file holds, take no detour.
inline Index take_count(Source& source, char comment, const char* what) {
  constexpr std::size_t most_bytes = 18;
  const std::string_view bytes = source.ahead(most_bytes + 1);
  if (bytes.size() > most_bytes) {
    const std::size_t first = bytes[0] == ' ' ? 1 : 0;
    std::size_t k = first;
    Index count = 0;
    for (; k < most_bytes && bytes[k] >= '0' && bytes[k] <= '9'; ++k) count = 10 * count + (bytes[k] - '0');
    if (k > first && (bytes[k] == ' ' || bytes[k] == '\n' || bytes[k] == '\r')) {
      source.skip(k);
      return count;
    }
  }
  return parse_count(source, take_token(source, comment), what);
}

/// Passes over blanks, line ends and comments, and returns whether anything follows.
inline bool skip_to_content(Source& source, char comment) {
  for (skip_blanks(source); source.peek() != end_of_file; skip_blanks(source)) {
    if (source.peek() != comment && !is_line_end(source.peek())) return true;
    skip_line(source);
  }
  return false;
}

inline void warn_of_title(const Source& source, std::string_view line) {
  source.warn_at(source.line(), excerpt(line) + " is taken as a title or header");
}

/// Passes over comments and lines of words above a format's own first line, which `is_first` may know by sight.
template <class IsFirst>
void skip_titles(Source& source, const IsFirst& is_first) {
  while (skip_to_content(source, '#')) {
    const std::string_view line = peek_line(source);
    if (is_first(line) || (line[0] != '%' && !is_letter(line[0]))) return;
    if (line[0] != '%') warn_of_title(source, line);
    skip_line(source);
  }
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
