// Matrix Market files: coordinate and array; pattern, integer and real; general, symmetric and skew-symmetric.
#pragma once

#include <cmath>
#include <string>
#include <string_view>
#include <utility>

#include <bitloom/io/sink.hpp>
#include <bitloom/io/tokens.hpp>
#include <bitloom/matrix/compare.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

inline bool is_matrix_market_banner(std::string_view line) {
  const std::size_t marks = line.find_first_not_of('%');
  return marks > 0 && marks != std::string_view::npos && lower_case(line.substr(marks, 12)) == "matrixmarket";
}

class MatrixMarketReader {
 public:
  explicit MatrixMarketReader(Source& source) : source_(source) {}

  HostMatrix read() {
    read_banner();
    skip_comments();
    const Index rows = take_count("the number of rows");
    const Index cols = take_count("the number of columns");
    const Index entries = coordinate_ ? take_count("the number of entries") : 0;
    require_line_end();
    if (mirrored_ && rows != cols) source_.refuse("a " + shape_text(rows, cols) + " matrix cannot be symmetric");
    source_.require_room(rows, cols);

    HostMatrix result(rows, cols);
    if (coordinate_) {
      read_coordinates(entries, result);
    } else if (!result.empty()) {
      read_array(result);
    }
    if (skip_to_content(source_, '%')) source_.refuse("there are more entries than the size line announces");
    return result;
  }

 private:
  void read_banner() {
    skip_titles(source_, is_matrix_market_banner);
    const std::string banner = lower_case(peek_line(source_));
    const auto words = split(banner, " \t");
    if (!is_matrix_market_banner(banner) || words.size() != 5 || words[1] != "matrix") {
      source_.refuse("Matrix Market begins with a line like '%%MatrixMarket matrix coordinate integer general'");
    }
    coordinate_ = words[2] == "coordinate";
    pattern_ = words[3] == "pattern";
    skew_ = words[4] == "skew-symmetric";
    mirrored_ = skew_ || words[4] == "symmetric";
    if (!coordinate_ && words[2] != "array") source_.refuse(excerpt(words[2]) + " is neither coordinate nor array");
    if (pattern_ ? !coordinate_ : words[3] != "integer" && words[3] != "unsigned-integer" && words[3] != "real") {
      source_.refuse(excerpt(words[3]) + " entries cannot be read as bits");
    }
    if (!mirrored_ && words[4] != "general") {
      source_.refuse(excerpt(words[4]) + " is not general, symmetric or skew-symmetric");
    }
  }

  /// QDistRnd declares the field in a comment, and its integers are then not to be taken mod 2.
  void skip_comments() {
    for (skip_blanks(source_); source_.peek() == '%' || is_line_end(source_.peek()); skip_blanks(source_)) {
      if (source_.peek() == end_of_file) source_.refuse("the file ends before the size line");
      const std::string comment = lower_case(peek_line(source_));
      const auto words = split(comment, "%:() \t");
      const bool declares =
          words.size() >= 3 && (words[0] == "field" || words[0] == "ring") && (words[1] == "gf" || words[1] == "z");
      if (declares && words[2] != "2" && words[2] != "2^1") {
        source_.refuse(excerpt(peek_line(source_)) + " declares a field other than GF(2)");
      }
      skip_line(source_);
    }
  }

  void read_coordinates(Index entries, MatrixView<Host> a) {
    for (Index entry = 0; entry < entries; ++entry) {
      if (!skip_to_content(source_, '%')) {
        source_.refuse("the file ends after " + std::to_string(entry) + " of " + std::to_string(entries) + " entries");
      }
      const Index i = take_count("the row") - 1;
      const Index j = take_count("the column") - 1;
      if (!a.contains(i, j, 1, 1)) {
        source_.refuse(entry_text(i, j) + " is outside the " + shape_text(a.rows(), a.cols()) + " matrix" +
                       (i < 0 || j < 0 ? "; indices start at 1" : ""));
      }
      if (pattern_ || take_parity()) add_one(a, i, j);
      require_line_end();
    }
    if (pattern_ && entries > 0 && source_.peek() == end_of_file) {
      source_.warn_at(source_.line(), "the last line has no line end, so its column may have been cut short");
    }
  }

  /// Column by column, and only below the diagonal where the rest follows from symmetry.
  void read_array(MatrixView<Host> a) {
    for (Index j = 0; j < a.cols(); ++j) {
      for (Index i = mirrored_ ? j + static_cast<Index>(skew_) : 0; i < a.rows(); ++i) {
        if (!skip_to_content(source_, '%')) source_.refuse("the file ends before " + entry_text(i, j));
        if (take_parity()) add_one(a, i, j);
        require_line_end();
      }
    }
  }

  void add_one(MatrixView<Host> a, Index i, Index j) {
    if (a.get(i, j) && (pattern_ || mirrored_)) {
      source_.refuse(entry_text(i, j) + " is given twice" + (mirrored_ ? "; a symmetric file lists one triangle" : ""));
    }
    if (a.get(i, j) && !std::exchange(warned_of_repeat_, true)) {
      source_.warn_at(source_.line(), entry_text(i, j) + " is given twice; repeated entries are added mod 2");
    }
    a.flip(i, j);
    if (mirrored_ && i != j) a.flip(j, i);
  }

  bool take_parity() {
    skip_blanks(source_);
    const std::string_view bytes = source_.ahead(2);
    if (bytes.size() < 2 || !is_binary_digit(bytes[0]) || !is_line_end(bytes[1])) return take_other_parity();
    source_.skip();
    return bytes[0] == '1';
  }

  bool take_other_parity() {
    const std::string_view token = take_token(source_, '%');
    if (token.empty()) source_.refuse("the entry has no value, and the banner does not say 'pattern'");
    const auto value = parse_number<double>(token);
    if (!value || std::trunc(*value) != *value) source_.refuse(excerpt(token) + " is not a whole number");
    const bool integer = is_digits(token.substr(token.starts_with('-') || token.starts_with('+') ? 1 : 0));
    if (!integer && std::abs(*value) >= 0x1p53) source_.refuse(excerpt(token) + " is too large to be odd or even");
    if (*value != 0 && *value != 1 && !std::exchange(warned_of_value_, true)) {
      source_.warn_at(source_.line(), excerpt(token) + " is not 0 or 1; values are taken mod 2");
    }
    return integer ? (token.back() - '0') % 2 != 0 : std::fmod(*value, 2) != 0;
  }

  Index take_count(const char* what) { return detail::take_count(source_, '%', what); }

  void require_line_end() {
    if (is_line_end(source_.peek())) return;
    const std::string_view extra = take_token(source_, '%');
    if (!extra.empty()) source_.refuse(excerpt(extra) + " is one number more than the banner allows on this line");
  }

  static std::string entry_text(Index i, Index j) {
    return "entry (" + std::to_string(i + 1) + ", " + std::to_string(j + 1) + ")";
  }

  Source& source_;
  bool coordinate_ = false;
  bool pattern_ = false;
  bool mirrored_ = false;
  bool skew_ = false;
  bool warned_of_value_ = false;
  bool warned_of_repeat_ = false;
};

/// As integers rather than a pattern, which fewer programs read.
inline void write_matrix_market(Sink& sink, ConstMatrixView<Host> a) {
  sink.put("%%MatrixMarket matrix coordinate integer general\n");
  sink.put_number(a.rows(), ' ');
  sink.put_number(a.cols(), ' ');
  sink.put_number(weight(a), '\n');
  for (Index i = 0; i < a.rows() && !a.empty(); ++i) {
    for_each_one(a, i, [&](Index j) {
      sink.put_number(i + 1, ' ');
      sink.put_number(j + 1, ' ');
      sink.put("1\n");
    });
  }
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
