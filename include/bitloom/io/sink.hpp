// An output stream behind a buffer, and the spellings of a row that the writers share.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstring>
#include <memory>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>

#include <bitloom/io/errors.hpp>
#include <bitloom/matrix/bit_bytes.hpp>
#include <bitloom/matrix/host_side.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

class Sink {
 public:
  Sink(std::ostream& stream, std::string name)
      : stream_(stream), name_(std::move(name)), buffer_(std::make_unique_for_overwrite<char[]>(capacity)) {}

  void put(char c) { put_bytes(static_cast<unsigned char>(c), 1); }

  void put(std::string_view text) {
    for (const char c : text) put(c);
  }

  /// The lowest `count` bytes of `bytes`.
  void put_bytes(Word bytes, Index count) {
    std::memcpy(room(sizeof bytes), &bytes, sizeof bytes);
    size_ += count;
  }

  /// `number` in decimal, and then `end`.
  void put_number(Index number, char end) {
    constexpr std::size_t longest = 20;
    char* const first = room(longest);
    size_ += std::to_chars(first, first + longest, number).ptr - first;
    put(end);
  }

  /// A byte for each of the first `count` bits of `row`: `zero`, or the byte after it.
  void put_bits(const Word* row, Index count, char zero) {
    for (Index j = 0; j < count; j += 8) {
      put_bytes(spread_low_bits(row[j / word_bits] >> j % word_bits) + in_each_byte(zero), smaller(8, count - j));
    }
  }

  void flush() {
    errno = 0;
    stream_.write(buffer_.get(), static_cast<std::streamsize>(std::exchange(size_, 0))).flush();
    if (!stream_) throw FileError("cannot write " + name_ + ": " + system_cause());
  }

 private:
  static constexpr std::size_t capacity = std::size_t{1} << 18;

  char* room(std::size_t count) {
    if (capacity - size_ < count) flush();
    return buffer_.get() + size_;
  }

  std::ostream& stream_;
  std::string name_;
  std::unique_ptr<char[]> buffer_;
  std::size_t size_ = 0;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
