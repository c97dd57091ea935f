#include "support/frame.hpp"

#include <algorithm>
#include <ostream>

#include "support/generators.hpp"

namespace bitloom::test {

std::ostream& operator<<(std::ostream& stream, Layout layout) {
  constexpr std::array names{"aligned", "odd", "tight"};
  return stream << names.at(static_cast<std::size_t>(layout));
}

Frame::Frame(const Bits& matrix, Layout layout)
    : rows_(matrix.rows()), cols_(matrix.cols()), stride_(matrix.row_words()) {
  if (layout == Layout::aligned) stride_ = stride_ / 8 * 8 + 8;
  if (layout == Layout::odd) stride_ = (stride_ + 1) | 1;
  if (layout != Layout::tight) offset_ = 3 * stride_;
  words_.resize(rows_ * stride_ + 2 * offset_);
  // Equal margins in two frames would hide a copy of one into the other.
  static Random random;
  for (Word& word : words_) word = random.word();
  write(matrix, words_);
}

Verdict Frame::holds(const std::vector<Word>& later, const Bits& expected) const {
  Verdict inside = same(Bits(later.data() + offset_, rows_, cols_, stride_), expected);
  if (!inside) return inside;
  std::vector<Word> wanted = words_;
  write(expected, wanted);
  const Index changed = std::mismatch(wanted.begin(), wanted.end(), later.begin()).first - wanted.begin();
  if (changed == std::ssize(wanted)) return {};
  return {"bits outside the window changed, first in word " + std::to_string(changed % stride_) + " of row " +
          std::to_string(changed / stride_ - offset_ / stride_)};
}

void Frame::write(const Bits& matrix, std::vector<Word>& words) const {
  for (Index i = 0; i < rows_; ++i) {
    Word* row = words.data() + offset_ + i * stride_;
    for (Index w = 0; w < matrix.row_words(); ++w) row[w] = (row[w] & ~matrix.mask(w)) | matrix.row(i)[w];
  }
}

}  // namespace bitloom::test
