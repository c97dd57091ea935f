// An input stream behind a bounded buffer, which knows where it is and words the readers' complaints.
#pragma once

#include <algorithm>
#include <cstring>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <bitloom/io/errors.hpp>
#include <bitloom/io/options.hpp>
#include <bitloom/io/size_limit.hpp>
#include <bitloom/matrix/matrix.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

inline constexpr int end_of_file = -1;
inline constexpr Index no_line = 0;

class Source {
 public:
  static constexpr std::size_t capacity = std::size_t{1} << 20;

  /// `size` is the length of the stream, where that is known.
  Source(std::istream& stream, const std::string& name, const ReadOptions& options, std::optional<Index> size = {})
      : stream_(stream),
        name_(options.name.empty() ? name : options.name),
        options_(options),
        max_bytes_(options.max_bytes ? *options.max_bytes : host_memory_bytes()),
        size_(size),
        buffer_(std::make_unique_for_overwrite<char[]>(capacity)) {
    if (!stream) throw FileError("cannot read " + name_ + ": the stream has failed or is not open");
  }

  /// The next bytes: `wanted` or more, unless the input ends first. Valid until the next call that looks ahead.
  std::string_view ahead(std::size_t wanted = 1) {
    if (end_ - position_ < wanted && !exhausted_) refill();
    return {buffer_.get() + position_, end_ - position_};
  }

  int peek() {
    const std::string_view bytes = ahead();
    return bytes.empty() ? end_of_file : static_cast<unsigned char>(bytes.front());
  }

  /// Passes over bytes that ahead() has shown.
  void skip(std::size_t count = 1) { position_ += count; }

  /// The bytes passed over so far.
  Index offset() const { return dropped_ + static_cast<Index>(position_); }

  /// The bytes from an earlier offset() up to here; none if the buffer no longer holds them all.
  std::string_view since(Index start) const {
    if (start < dropped_) return {};
    return {buffer_.get() + (start - dropped_), static_cast<std::size_t>(offset() - start)};
  }

  const std::string& name() const { return name_; }
  Index line() const { return line_; }
  void count_line() { ++line_; }

  [[noreturn]] void refuse(const std::string& cause) const { refuse_at(line_, cause); }
  [[noreturn]] void refuse_at(Index line, const std::string& cause) const { throw FormatError(place(line) + cause); }

  void warn_at(Index line, const std::string& remark) const {
    if (options_.on_warning) options_.on_warning(place(line) + remark);
  }

  void require_room(Index rows, Index cols) const {
    if (!fits_in(max_bytes_, rows, cols)) throw AllocationError(place(line_) + over_limit_text(max_bytes_, rows, cols));
  }

  /// Whether the input is known to be too short for so many rows, so that a cut file costs no allocation.
  bool shorter_than(Index rows, Index row_bytes) const { return size_ && rows > 0 && row_bytes > *size_ / rows; }

 private:
  std::string place(Index line) const { return name_ + (line == no_line ? "" : ":" + std::to_string(line)) + ": "; }

  void refill() {
    dropped_ += static_cast<Index>(position_);
    end_ -= position_;
    std::memmove(buffer_.get(), buffer_.get() + position_, end_);
    position_ = 0;
    // The stream buffer is asked directly, since the stream itself counts a short read as a failure.
    try {
      end_ += stream_.rdbuf()->sgetn(buffer_.get() + end_, static_cast<std::streamsize>(capacity - end_));
    } catch (const std::ios_base::failure& failure) {
      throw FileError("cannot read " + name_ + ": " + failure.code().message());
    }
    exhausted_ = end_ < capacity;
  }

  std::istream& stream_;
  std::string name_;
  const ReadOptions& options_;
  Index max_bytes_;
  std::optional<Index> size_;
  std::unique_ptr<char[]> buffer_;
  std::size_t position_ = 0;
  std::size_t end_ = 0;
  Index dropped_ = 0;
  bool exhausted_ = false;
  Index line_ = 1;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
