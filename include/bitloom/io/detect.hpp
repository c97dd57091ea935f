// Tells a file's format from its first bytes.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <bitloom/io/matrix_market.hpp>
#include <bitloom/io/npy.hpp>
#include <bitloom/io/pbm.hpp>
#include <bitloom/io/tokens.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Passes over a UTF-8 byte-order mark, and names the files that need converting or unpacking first.
inline void check_signature(Source& source) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  constexpr const char* utf16 = "UTF-16 or UTF-32 text; save it as UTF-8";
  constexpr std::pair<std::string_view, const char*> foreign[] = {
      {"\xff\xfe", utf16},
      {"\xfe\xff", utf16},
      {"\x1f\x8b", "compressed with gzip; unpack it first"},
      {"PK\x03\x04", "a zip archive, such as .npz or .xlsx; save the matrix as .npy or CSV"},
      {"MATLAB 5.0 MAT", "a MATLAB .mat file; save the matrix as CSV"},
      {"\x89PNG", "a PNG picture; convert it to PBM"}};
  for (const auto& [signature, kind] : foreign) {
    if (source.ahead(signature.size()).starts_with(signature))
      source.refuse_at(no_line, std::string("the file is ") + kind);
  }
  if (source.ahead(byte_order_mark.size()).starts_with(byte_order_mark)) source.skip(byte_order_mark.size());
  if (source.peek() == end_of_file) source.refuse_at(no_line, "the file is empty");
}

/// An alist starts with two lines of two numbers. So does a matrix of two columns, but that goes on in the same way
/// and has no digit above 1.
inline bool starts_like_alist(const std::vector<std::string_view>& lines) {
  const auto numbers_on = [&](std::size_t line) {
    const bool numeric = line < lines.size() && consists_of(lines[line], "0123456789 \t");
    return numeric ? split(lines[line], " \t") : std::vector<std::string_view>();
  };
  const auto sizes = numbers_on(0);
  if (sizes.size() != 2 || numbers_on(1).size() != 2 || sizes[0][0] == '0' || sizes[1][0] == '0') return false;
  return !consists_of(lines[0], "01 \t") ||
         (lines.size() > 3 && numbers_on(2).size() != 2 && numbers_on(3).size() != 2) ||
         (lines.size() == 3 && numbers_on(2).size() > 2);
}

inline MatrixFormat detect_format(Source& source) {
  std::string_view rest = source.ahead(Source::capacity);
  if (rest.starts_with(npy_magic)) return MatrixFormat::npy;

  std::vector<std::string_view> lines;
  while (lines.size() < 4) {
    rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(" \t\r\n")));
    if (rest.empty()) break;
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    if (lines.empty() && is_matrix_market_banner(line)) return MatrixFormat::matrix_market;
    if (lines.empty() && is_netpbm_magic(rest)) return MatrixFormat::pbm;
    if (line.find('\0') != std::string_view::npos) {
      source.refuse_at(no_line, "the file holds zero bytes, so it is UTF-16 or an unknown binary format");
    }
    const bool title = lines.empty() && is_letter(line[0]);
    if (!title && line[0] != '#' && line[0] != '%') lines.push_back(line.substr(0, line.find('#')));
    rest.remove_prefix(line.size());
  }
  return starts_like_alist(lines) ? MatrixFormat::alist : MatrixFormat::text;
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
