// A matrix laid into a larger array of random words, which show any stray read or write.
#pragma once

#include <array>
#include <iosfwd>

#include "support/bits.hpp"

namespace bitloom::test {

enum class Layout : std::uint8_t {
  /// Each row starts on a cache line, with a margin all round.
  aligned,
  /// An odd offset and an odd stride, with a margin all round.
  odd,
  /// No word to spare, so that a sanitizer sees any overrun.
  tight,
};

inline constexpr std::array layouts{Layout::aligned, Layout::odd, Layout::tight};

std::ostream& operator<<(std::ostream& stream, Layout layout);

class Frame {
 public:
  Frame(const Bits& matrix, Layout layout);

  const std::vector<Word>& words() const { return words_; }
  Index offset() const { return offset_; }
  Index stride() const { return stride_; }

  /// Whether `later`, what became of words(), holds `expected` and has no bit outside it changed.
  Verdict holds(const std::vector<Word>& later, const Bits& expected) const;

 private:
  void write(const Bits& matrix, std::vector<Word>& words) const;

  Index rows_;
  Index cols_;
  Index stride_;
  Index offset_ = 0;
  std::vector<Word> words_;
};

}  // namespace bitloom::test
