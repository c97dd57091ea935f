// The comments with which Octave's `save` describes the rows below them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <bitloom/io/tokens.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Refuses a file whose rows, taken together, are not the rows of one matrix.
class OctaveComments {
 public:
  /// `comment` starts at its mark, and may run on past its line.
  void check(const Source& source, std::string_view comment) {
    if (comment.starts_with("# name:") && std::exchange(named_, true)) {
      source.refuse("a second '# name:' starts another Octave variable; save one matrix to a file");
    }
    for (const std::string_view type : {"# type: diagonal", "# type: float diagonal", "# type: permutation",
                                        "# type: sparse", "# type: range", "# type: double_range"}) {
      if (named_ && comment.starts_with(type)) {
        source.refuse("Octave does not save this type of matrix as rows; save full(A)");
      }
    }
    if (named_ && comment.starts_with("# ndims:"))
      source.refuse("Octave saves this matrix as one column; save double(A)");
    if (constexpr std::string_view rows = "# rows: "; named_ && comment.starts_with(rows)) {
      rows_ = parse_number<Index>(comment.substr(rows.size(), comment.find_first_of("\r\n") - rows.size()));
    }
  }

  void check_rows(const Source& source, Index rows) const {
    if (rows_.value_or(rows) == rows) return;
    source.refuse("there are " + std::to_string(rows) + " rows, but Octave's '# rows:' says " +
                  std::to_string(rows_.value_or(0)));
  }

 private:
  bool named_ = false;
  std::optional<Index> rows_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
