// Reads straight into the caller's memory, so that no buffer keeps a copy of a secret.
#pragma once

#include <cerrno>
#include <cstdint>
#include <fcntl.h>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>

#include <bitloom/io/errors.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

class InputFile {
 public:
  explicit InputFile(const std::filesystem::path& path)
      : name_(path.string()), descriptor_(opened(::open(path.c_str(), O_RDONLY | O_CLOEXEC))) {}

  /// Reads on from where `descriptor` stands, and leaves it open.
  InputFile(int descriptor, std::string name)
      : name_(std::move(name)), descriptor_(opened(::fcntl(descriptor, F_DUPFD_CLOEXEC, 0))) {}

  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile() { ::close(descriptor_); }

  const std::string& name() const { return name_; }

  /// A pipe or a device has none.
  std::optional<Index> length() const {
    struct stat file{};
    if (::fstat(descriptor_, &file) != 0 || !S_ISREG(file.st_mode)) return std::nullopt;
    return file.st_size;
  }

  /// Fills `bytes` unless the input ends first, and returns how many it got.
  Index read(std::span<std::uint8_t> bytes) {
    Index filled = 0;
    while (filled < std::ssize(bytes) && !ended_) {
      const ssize_t count = ::read(descriptor_, bytes.data() + filled, std::ssize(bytes) - filled);
      if (count < 0 && errno != EINTR) refuse();
      if (count > 0) filled += count;
      ended_ = count == 0;
    }
    return filled;
  }

 private:
  int opened(int descriptor) const {
    if (descriptor < 0) refuse();
    return descriptor;
  }

  [[noreturn]] void refuse() const {
    const std::string cause = system_cause();
    throw FileError("cannot read " + name_ + ": " + cause);
  }

  std::string name_;
  int descriptor_;
  /// A terminal would wait for more after its end of input.
  bool ended_ = false;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
