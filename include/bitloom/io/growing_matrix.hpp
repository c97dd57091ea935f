// A matrix whose shape is known only when its last row has been read.
#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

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

  /// The matrix's pages come into use only as the blocks are given back, so that memory holds it just once.
  HostMatrix finish() {
    HostMatrix result(Unwritten{}, Context<Host>(), rows_, cols_);
    const MatrixView<Host> view = result.view();
    for (Index i = rows_ - 1; i >= 0; --i) {
      std::fill(view.row(i) + view.row_words(), view.row(i) + view.stride(), 0);
      for (Index left = view.row_words(); left > 0;) {
        std::vector<Word>& block = blocks_.back();
        const Index count = smaller(left, std::ssize(block));
        left -= count;
        std::copy(block.end() - count, block.end(), view.row(i) + left);
        block.resize(std::ssize(block) - count);
        if (block.empty()) blocks_.pop_back();
      }
    }
    return result;
  }

 private:
  void store(Word word) {
    // An endless row must meet the limit too.
    constexpr Index words_between_checks = 1024;
    if (length_ / word_bits % words_between_checks == words_between_checks - 1) source_.require_room(1, length_);
    constexpr std::size_t block_words = std::size_t{1} << 16;
    if (blocks_.empty() || blocks_.back().size() == block_words) blocks_.emplace_back().reserve(block_words);
    blocks_.back().push_back(word);
  }

  const Source& source_;
  /// One vector would hold its words twice while it grows.
  std::vector<std::vector<Word>> blocks_;
  Word partial_ = 0;
  Index length_ = 0;
  Index rows_ = 0;
  Index cols_ = 0;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
