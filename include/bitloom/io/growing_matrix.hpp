// A matrix whose shape is known only when its last row has been read.
#pragma once

#include <algorithm>
#include <deque>
#include <string>
#include <utility>

#include <bitloom/io/source.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

class GrowingMatrix {
 public:
  explicit GrowingMatrix(const Source& source) : source_(source) {}

  Index rows() const { return rows_; }
  Index cols() const { return cols_; }
  /// The bits of the row in hand.
  Index row_length() const { return length_; }

  /// Adds the lowest `count` bits of `bits`, fewer than 64 and with nothing above them, to the row in hand.
  void append(Word bits, Index count) {
    const Index used = length_ & (word_bits - 1);
    partial_ |= bits << used;
    length_ += count;
    if (used + count < word_bits) return;
    store(std::exchange(partial_, bits >> (word_bits - used)));
  }

  /// `line` is where the row began.
  void end_row(Index line) {
    if (rows_ == 0) cols_ = length_;
    if (length_ != cols_) {
      source_.refuse_at(line, "row " + std::to_string(rows_ + 1) + " has " + std::to_string(length_) +
                                  (length_ == 1 ? " entry" : " entries") + ", but row 1 has " + std::to_string(cols_));
    }
    if (length_ % word_bits != 0) store(std::exchange(partial_, 0));
    source_.require_room(++rows_, cols_);
    length_ = 0;
  }

  HostMatrix finish() const {
    HostMatrix result(rows_, cols_);
    const Index row_words = words_for(cols_);
    for (Index i = 0; i < rows_; ++i) std::copy_n(words_.begin() + i * row_words, row_words, result.view().row(i));
    return result;
  }

 private:
  void store(Word word) {
    // An endless row must meet the limit too.
    constexpr Index words_between_checks = 1024;
    if (length_ / word_bits % words_between_checks == words_between_checks - 1) source_.require_room(1, length_);
    words_.push_back(word);
  }

  const Source& source_;
  /// Unlike a vector it never holds its words twice while it grows.
  std::deque<Word> words_;
  Word partial_ = 0;
  Index length_ = 0;
  Index rows_ = 0;
  Index cols_ = 0;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
