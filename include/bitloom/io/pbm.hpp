// Netpbm bitmaps, plain (P1) and binary (P4). Black is a one.
#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <utility>

#include <bitloom/io/sink.hpp>
#include <bitloom/io/tokens.hpp>
#include <bitloom/matrix/packed.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Any of the Netpbm family, so that grey and colour pictures are refused by name.
inline bool is_netpbm_magic(std::string_view bytes) {
  if (bytes.size() < 3 || bytes[0] != 'P' || bytes[1] < '1' || bytes[1] > '7') return false;
  if (!is_blank(bytes[2])) return is_line_end(bytes[2]) || bytes[2] == '#';
  // A table's columns may be named P1 P2 P3.
  const std::size_t next = bytes.find_first_not_of(" \t", 2);
  return next == std::string_view::npos || !is_letter(bytes[next]);
}

inline std::string cut_picture_text(Index rows, Index cols) {
  return "the file ends before its " + shape_text(rows, cols) + " picture does";
}

/// Reads the pixels of a row from column `j` on, eight bytes at a time while they are digits with or without blanks.
/// Returns the next column.
inline Index read_pixel_runs(Source& source, Word* row, Index j, Index cols) {
  const std::string_view bytes = source.ahead();
  std::size_t k = 0;
  for (; k + 8 <= bytes.size() && j + 8 <= cols; k += 8) {
    const Word eight = load_bytes(&bytes[k]);
    const bool adjacent = all_binary_digits(eight);
    if (!adjacent && (eight & ~each_pair) != each_pair * (Word{' '} << 8 | Word{'0'})) break;
    const Word pixels = adjacent ? gather_low_bits(eight) : gather_pair_bits(eight);
    row[j >> 6] |= pixels << (j & 63);
    if ((j & 63) > 56) row[(j >> 6) + 1] |= pixels >> (word_bits - (j & 63));
    j += adjacent ? 8 : 4;
  }
  source.skip(k);
  return j;
}

inline void read_plain_pixels(Source& source, MatrixView<Host> a) {
  for (Index i = 0; i < a.rows(); ++i) {
    for (Index j = 0; j < a.cols();) {
      if (!skip_to_content(source, '#')) source.refuse(cut_picture_text(a.rows(), a.cols()));
      const Index first = std::exchange(j, read_pixel_runs(source, a.row(i), j, a.cols()));
      if (j > first) continue;
      const std::string_view pixel = source.ahead().substr(0, 1);
      if (!is_binary_digit(pixel[0])) source.refuse("the pixel " + excerpt(pixel) + " is not 0 or 1");
      a.set(i, j++, pixel[0] == '1');
      source.skip();
    }
  }
}

inline void read_binary_pixels(Source& source, MatrixView<Host> a) {
  const Index row_bytes = ceil_div(a.cols(), 8);
  for (Index i = 0; i < a.rows(); ++i) {
    Word* const row = a.row(i);
    for (Index filled = 0; filled < row_bytes;) {
      const std::string_view bytes = source.ahead().substr(0, row_bytes - filled);
      if (bytes.empty()) source.refuse_at(no_line, cut_picture_text(a.rows(), a.cols()));
      std::memcpy(reinterpret_cast<char*>(row) + filled, bytes.data(), bytes.size());
      source.skip(bytes.size());
      filled += std::ssize(bytes);
    }
    settle_packed_row(row, a.cols(), BitOrder::big);
  }
}

inline HostMatrix read_pbm(Source& source) {
  const auto take_word = [&] {
    skip_to_content(source, '#');
    return take_token(source, '#');
  };
  skip_titles(source, [&](std::string_view /*line*/) { return is_netpbm_magic(source.ahead()); });
  const std::string magic(take_word());
  const bool binary = magic == "P4";
  if (!binary && magic != "P1") {
    source.refuse("a black-and-white PBM picture begins with P1 or P4, not " + excerpt(magic));
  }
  const Index cols = parse_count(source, take_word(), "the picture's width");
  const Index rows = parse_count(source, take_word(), "the picture's height");
  source.require_room(rows, cols);
  if (binary && source.shorter_than(rows, ceil_div(cols, 8))) source.refuse_at(no_line, cut_picture_text(rows, cols));

  HostMatrix result(rows, cols);
  if (source.peek() == '#') skip_to_line_end(source);
  // Exactly one byte parts the header from binary pixels. After CRLF they would all be off by one.
  const bool after_carriage_return = binary && source.peek() == '\r';
  if (!result.empty() && binary) {
    source.skip(source.peek() == end_of_file ? 0 : 1);
    read_binary_pixels(source, result);
  } else if (!result.empty()) {
    read_plain_pixels(source, result);
  }
  if (after_carriage_return && source.peek() != end_of_file) {
    source.refuse_at(no_line, "the binary picture has been given CRLF line ends, which damages its pixels");
  }
  if (skip_to_content(source, binary ? '\n' : '#')) {
    source.refuse_at(binary ? no_line : source.line(), "more follows the " + shape_text(rows, cols) + " picture");
  }
  return result;
}

inline void write_pbm(Sink& sink, ConstMatrixView<Host> a, bool binary) {
  sink.put(binary ? "P4\n" : "P1\n");
  sink.put_number(a.cols(), ' ');
  sink.put_number(a.rows(), '\n');
  for (Index i = 0; i < a.rows() && !a.empty(); ++i) {
    for (Index first = 0; first < a.cols(); first += word_bits) {
      const Word pixels = bits_at(a.row(i), a.cols(), first);
      const Index count = smaller(word_bits, a.cols() - first);
      if (binary) {
        sink.put_bytes(reverse_bits_in_bytes(pixels), ceil_div(count, 8));
      } else {
        sink.put_bits(&pixels, count, '0');
        sink.put('\n');  // plain lines may not pass 70 characters
      }
    }
  }
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
