// The test that a shape must pass before anything is allocated for it.
#pragma once

#include <algorithm>
#include <string>

#include <bitloom/core/allocate.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// A side of zero counts as one, since work on an empty matrix still grows with its other side.
inline bool fits_in(Index max_bytes, Index rows, Index cols) {
  const Index row_bytes = words_for(std::max<Index>(cols, 1)) * Index{sizeof(Word)};
  return std::max(rows, cols) <= largest_size && row_bytes <= max_bytes / std::max<Index>(rows, 1);
}

inline std::string over_limit_text(Index max_bytes, Index rows, Index cols) {
  return "a " + shape_text(rows, cols) + " matrix needs more than the limit of " + std::to_string(max_bytes) + " bytes";
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
