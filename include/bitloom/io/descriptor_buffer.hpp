// Lets a stream write to a file descriptor, which the standard file streams cannot.
#pragma once

#include <cerrno>
#include <cstddef>
#include <fcntl.h>
#include <streambuf>
#include <unistd.h>
#include <utility>

#include <bitloom/core/secret.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Owns its descriptor. A call that fails leaves the cause in errno, and what is not flushed is dropped.
/// The buffer is wiped, since keys pass through it.
class DescriptorBuffer : public std::streambuf {
 public:
  DescriptorBuffer() { rewind(); }
  DescriptorBuffer(const DescriptorBuffer&) = delete;
  DescriptorBuffer& operator=(const DescriptorBuffer&) = delete;
  ~DescriptorBuffer() override { close(); }

  /// Takes over the result of open() or the like, and returns whether that succeeded.
  bool adopt(int opened) {
    if (opened < 0) return false;
    // In the place of a closed standard stream, the file would receive whatever is printed.
    descriptor_ = ::fcntl(opened, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    ::close(opened);
    return descriptor_ >= 0;
  }

  int descriptor() const { return descriptor_; }

  bool close() { return descriptor_ < 0 || ::close(std::exchange(descriptor_, -1)) == 0; }

 protected:
  int sync() override {
    for (const char* next = pbase(); next < pptr();) {
      const ssize_t written = ::write(descriptor_, next, pptr() - next);
      if (written < 0 && errno != EINTR) return -1;
      if (written > 0) next += written;
    }
    rewind();
    return 0;
  }

  int_type overflow(int_type c) override {
    if (sync() != 0) return traits_type::eof();
    return c == traits_type::eof() ? traits_type::not_eof(c) : sputc(traits_type::to_char_type(c));
  }

 private:
  void rewind() { setp(bytes_.data(), bytes_.data() + bytes_.size()); }

  SecretVector<char> bytes_ = SecretVector<char>(std::size_t{1} << 18);
  int descriptor_ = -1;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
