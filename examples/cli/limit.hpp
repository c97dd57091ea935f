// How large a matrix the program takes on.
#pragma once

#include <bitloom/io/size_limit.hpp>

namespace cli {

inline constexpr bitloom::Index index_bytes = sizeof(bitloom::Index);

/// A command holds up to two operands, a result and work space at once.
inline bitloom::Index default_max_bytes() { return bitloom::detail::host_memory_bytes() / 4; }

inline void require_within_limit(bitloom::Index max_bytes, bitloom::Index rows, bitloom::Index cols) {
  if (bitloom::detail::fits_in(max_bytes, rows, cols)) return;
  throw bitloom::AllocationError(bitloom::detail::over_limit_text(max_bytes, rows, cols));
}

}  // namespace cli
