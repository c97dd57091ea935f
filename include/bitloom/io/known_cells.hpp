// A file spells its zeros and ones the same way throughout, so most cells need only be compared with two earlier ones.
#pragma once

#include <array>
#include <cstring>
#include <string_view>
#include <utility>

#include <bitloom/io/growing_matrix.hpp>
#include <bitloom/matrix/bit_bytes.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

class KnownCells {
 public:
  /// `text` runs from the end of one cell to the end of the next, which was read as `bit` after `separator`.
  void learn(std::string_view text, bool bit, int separator) {
    if (text.empty() || text.size() > longest || text.find_first_of("\r\n") != std::string_view::npos) return;
    if (separator != separator_) cells_ = {};
    separator_ = separator;
    Cell& cell = cells_[bit ? 1 : 0];
    cell.length = text.copy(cell.text.data(), longest);
    cell.head_mask = low_bits(8 * std::ssize(text));
    cell.head = load_bytes(cell.text.data()) & cell.head_mask;
  }

  /// Moves cells from `source`, which stands at the end of one, to `matrix` while they are known. Returns how many.
  template <class EndsCell>
  Index read(Source& source, int separator, const EndsCell& ends_cell, GrowingMatrix& matrix) const {
    if (separator != separator_) return 0;
    const std::string_view bytes = source.ahead();
    std::size_t k = 0;
    Index count = 0;
    // Bits gather in a register, since the matrix's own state would go through memory for each.
    Word bits = 0;
    while (k + longest < bytes.size()) {
      const Word one = cells_[1].starts(&bytes[k]);
      if ((one | cells_[0].starts(&bytes[k])) == 0 || !ends_cell(bytes[k + cells_[one].length])) break;
      bits |= one << count % run_bits;
      if (++count % run_bits == 0) matrix.append(std::exchange(bits, 0), run_bits);
      k += cells_[0].length ^ (-one & (cells_[0].length ^ cells_[1].length));
    }
    matrix.append(bits, count % run_bits);
    source.skip(k);
    return count;
  }

 private:
  static constexpr std::size_t longest = 32;
  static constexpr Index run_bits = 32;

  struct Cell {
    std::array<char, longest> text{};
    std::size_t length = 0;
    /// The first eight bytes. Until a cell is learnt, nothing matches.
    Word head = 1;
    Word head_mask = 0;

    /// One or zero, so that random bits need no branch.
    Word starts(const char* bytes) const {
      if (length > sizeof head) return std::memcmp(bytes, text.data(), length) == 0 ? 1 : 0;
      return (load_bytes(bytes) & head_mask) == head ? 1 : 0;
    }
  };

  std::array<Cell, 2> cells_{};
  int separator_ = 0;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
