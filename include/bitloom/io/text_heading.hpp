// What stands above a matrix in text: comments, titles, a header row, or the start of an assignment.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <bitloom/io/octave.hpp>
#include <bitloom/io/text_spelling.hpp>
#include <bitloom/io/tokens.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// The last line above the rows.
struct TextHeading {
  Index line = no_line;
  Index cells = 0;
  /// It counts the columns, as pandas does where they have no names.
  bool numbered = false;
  /// It holds a 0 or a 1, and so could be a damaged row.
  bool holds_bits = false;
  /// Each row starts with its label.
  bool labelled_rows = false;
  /// There is no heading, but the first row is on this line and could be one.
  Index doubtful_line = no_line;
  /// It starts with a blank or an empty cell of a table, as pandas prints it over an index.
  bool blank_corner = false;
};

inline std::vector<std::string_view> cells_of(std::string_view line) {
  return split(line.substr(0, line.find('#')), " \t,;|\"'[]{}");
}

inline bool starts_with_empty_cell(std::string_view line) {
  return line.find_first_of(",;\t") == 0 || line.starts_with("\"\"");
}

inline bool names_row_labels(std::string_view cell) {
  const std::string name = lower_case(cell);
  return name == "id" || name == "index";
}

/// Whether the cells count up by one from 0 or from 1.
inline bool counts_up(const std::vector<std::string_view>& cells) {
  const Index first = cells.front() == "1" ? 1 : 0;
  for (Index k = 0; k < std::ssize(cells); ++k) {
    if (parse_number<Index>(cells[k]) != first + k) return false;
  }
  return true;
}

/// A name or a part of a title, as opposed to an entry, even a wrong or mistyped one.
inline bool is_word(std::string_view cell) {
  const auto digits = std::count_if(cell.begin(), cell.end(), is_binary_digit);
  const bool mistyped_row = cell.size() >= 4 && 4 * digits >= 3 * std::ssize(cell);
  return !mistyped_row && !spelt_bit(cell) && !parse_number<double>(cell) && !is_ellipsis(cell);
}

/// The length of `H = np.array(` or the like before the bracket that opens a matrix on this line.
inline std::optional<std::size_t> assignment_length(std::string_view line) {
  const std::size_t bracket = line.find_first_of("[{");
  if (bracket == std::string_view::npos) return std::nullopt;
  const std::string_view before = line.substr(0, line.substr(0, bracket).find_last_not_of(" \t") + 1);
  // After a comma a flat list may have been given its shape by the arguments before it.
  const bool opens = before.empty() || before.ends_with('=') || before.ends_with('(') || before.ends_with("GF(2),");
  return opens ? std::optional(bracket) : std::nullopt;
}

/// The heading of a table that names its row labels and numbers its columns, as in `index,0,1,2`.
inline std::optional<TextHeading> as_labelled_numbers(std::string_view line,
                                                      const std::vector<std::string_view>& cells) {
  if (cells.size() < 2 || !is_word(cells[0]) || line.find_first_of(",;\t") == std::string_view::npos)
    return std::nullopt;
  const std::vector<std::string_view> numbers(cells.begin() + 1, cells.end());
  // With a name and only bits it could be a damaged row.
  if (!counts_up(numbers) || ((numbers.back() == "0" || numbers.back() == "1") && !names_row_labels(cells[0])))
    return std::nullopt;
  return TextHeading{no_line, std::ssize(numbers), true, false, true};
}

/// What `line` is as a heading, if it is not a row.
inline std::optional<TextHeading> as_heading(std::string_view line, const std::vector<std::string_view>& cells) {
  if (const auto labelled = as_labelled_numbers(line, cells)) return labelled;
  const auto words = std::count_if(cells.begin(), cells.end(), is_word);
  const auto bits = std::count_if(cells.begin(), cells.end(),
                                  [](auto cell) { return consists_of(cell, "01") || spelt_bit(cell).has_value(); });
  const bool corner = starts_with_empty_cell(line);
  const bool numbered =
      counts_up(cells) && (bits < std::ssize(cells) || (corner && line[0] != '\t' && cells[0] == "0"));
  const bool worded = words > 0 && (bits == 0 || (is_word(cells[0]) && 2 * words >= std::ssize(cells)));
  if (!numbered && !worded) return std::nullopt;
  const bool named_corner = !corner && cells.size() > 1 && names_row_labels(cells[0]);
  return TextHeading{no_line, std::ssize(cells) - (named_corner ? 1 : 0), numbered, !numbered && bits > 0,
                     corner || named_corner};
}

/// Whether a row is also the header that pandas gives one or two columns. Half of all vectors start with 0, and people
/// type "0 1", so those count only in a file that is named as pandas's are.
inline bool could_number_columns(const Source& source, std::string_view line,
                                 const std::vector<std::string_view>& cells) {
  if (cells.empty() || cells[0] != "0" || (cells.size() > 1 && (cells.size() > 2 || cells[1] != "1"))) return false;
  const bool as_typed = line == "0" || line == "0 1" || line == "0, 1";
  const std::string name = lower_case(source.name());
  return !as_typed || name.ends_with(".csv") || name.ends_with(".tsv");
}

/// Moves to the first row. Every line that is dropped on the way, other than a comment, gets a warning.
inline TextHeading skip_text_heading(Source& source, OctaveComments& octave, std::optional<bool> header) {
  TextHeading heading;
  for (; source.peek() != end_of_file; skip_line(source)) {
    // What pandas calls an index that it has read back as a column.
    constexpr std::string_view unnamed = "Unnamed: 0,";
    const std::string_view whole_line = peek_line(source);
    const std::string_view line = whole_line.substr(whole_line.starts_with(unnamed) ? unnamed.size() - 1 : 0);
    const std::string_view content = line.substr(std::min(line.size(), line.find_first_not_of(" \t\"")));
    const auto cells = cells_of(line);
    octave.check(source, content);
    if (starts_comment(content)) continue;
    if (const auto length = assignment_length(line)) {
      source.skip(whole_line.size() - line.size() + *length);
      return {};
    }
    if (cells.empty() && !content.starts_with('#')) continue;
    const auto found = cells.empty() ? std::nullopt : as_heading(line, cells);
    if (!found && header.value_or(false) && !heading.numbered && !cells.empty() && counts_up(cells)) {
      heading = {source.line(), std::ssize(cells), true};
      continue;
    }
    if (!found) {
      const auto gap = std::find_if(cells.begin(), cells.end(), is_ellipsis);
      if (gap != cells.end()) source.refuse(not_a_bit_text(*gap));
      const bool named = heading.cells == std::ssize(cells) || heading.numbered;
      if (!header && !named && could_number_columns(source, line, cells)) heading.doubtful_line = source.line();
      const bool one_more_cell = std::ssize(cells) == heading.cells + 1 && !starts_with_empty_cell(line);
      heading.labelled_rows =
          (heading.labelled_rows || heading.numbered || (heading.blank_corner && line[0] != ' ')) && one_more_cell;
      if (heading.numbered && heading.cells <= 2 && starts_with_empty_cell(line)) heading.holds_bits = true;
      break;
    }
    if (is_rule(cells[0])) continue;
    heading = *found;
    heading.line = source.line();
    heading.blank_corner =
        line[0] == ' ' || (line[0] == '|' && line.substr(line.find_first_not_of(' ', 1)).starts_with('|'));
    warn_of_title(source, whole_line);
  }
  return heading;
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
