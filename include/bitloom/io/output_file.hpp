// A file that appears whole or not at all.
#pragma once

#include <cstdint>
#include <cstdio>
#include <fcntl.h>
#include <filesystem>
#include <ostream>
#include <random>
#include <string>
#include <sys/stat.h>
#include <unistd.h>

#include <bitloom/io/descriptor_buffer.hpp>
#include <bitloom/io/destination.hpp>
#include <bitloom/io/errors.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

enum class OutputPolicy : std::uint8_t {
  replace,
  /// An existing file is refused, even one that appears while the draft is being written.
  keep_existing,
  /// As keep_existing, with mode 0600, and never a device, a pipe or a descriptor.
  secret,
};

/// Writes a draft in the target's folder, and commit() renames it. Until then the target keeps what it had.
/// Devices, pipes and open descriptors cannot be replaced, and are written directly.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path, OutputPolicy policy = OutputPolicy::replace)
      : name_(path.string()), policy_(policy), stream_(&buffer_) {
    const Destination destination = destination_of(path);
    struct stat old{};
    const bool exists = ::stat(destination.path.c_str(), &old) == 0;
    const bool direct = destination.held_open || (exists && !S_ISREG(old.st_mode));
    if (direct && policy == OutputPolicy::secret) refuse("a secret is written only to a new, ordinary file");
    if (exists && !direct && policy != OutputPolicy::replace) refuse(already_exists);
    if (destination.descriptor) {
      require(buffer_.adopt(::dup(*destination.descriptor)));  // a copy shares the position of the original
    } else if (destination.held_open) {
      require(buffer_.adopt(::open(destination.path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC)));
    } else if (direct) {
      require(buffer_.adopt(::open(destination.path.c_str(), O_WRONLY | O_CLOEXEC)));
    } else {
      target_ = destination.path;
      // A rename would get round the protection of a read-only file.
      require(!exists || ::faccessat(AT_FDCWD, target_.c_str(), W_OK, AT_EACCESS) == 0);
      const mode_t fresh_mode = policy == OutputPolicy::secret ? 0600 : 0666;
      const mode_t mode = exists ? old.st_mode & 0777 : fresh_mode;
      create_draft(mode);
      // Undoes the umask. It may fail, since not every file system has permissions.
      if (exists || policy == OutputPolicy::secret) ::fchmod(buffer_.descriptor(), mode);
    }
  }

  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  OutputFile(OutputFile&&) = delete;
  OutputFile& operator=(OutputFile&&) = delete;
  ~OutputFile() { discard_draft(); }

  std::ostream& stream() { return stream_; }

  /// Puts the draft on the disk. That brings a full disk to light while the target is still untouched, and keeps a
  /// power cut from leaving the target's name on an empty file.
  void flush() {
    require(stream_.flush().good());
    if (!target_.empty()) require(::fsync(buffer_.descriptor()) == 0);
  }

  void commit() {
    flush();
    if (!target_.empty() && draft_.empty()) name_draft();
    require(buffer_.close());
    if (!target_.empty()) publish_draft();
  }

  /// Commits this file and then `other`, or neither. This one's policy must not be to replace.
  void commit_with(OutputFile& other) {
    commit();
    try {
      other.commit();
    } catch (...) {
      if (!target_.empty()) ::unlink(target_.c_str());
      throw;
    }
  }

 private:
  static constexpr const char* own_descriptors = "/proc/self/fd/";
  static constexpr const char* already_exists =
      "it exists, and is never overwritten\nhint: choose another name, or remove the old file first";

  /// A draft without a name vanishes however the process ends. Some file systems, such as NFS, have none.
  void create_draft(mode_t mode) {
#ifdef O_TMPFILE
    if (::access(own_descriptors, F_OK) == 0 &&
        buffer_.adopt(::open(target_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode))) {
      return;
    }
#endif
    const std::filesystem::path draft = fresh_name();
    require(buffer_.adopt(::open(draft.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode)));
    draft_ = draft;
  }

  /// A link cannot replace the target, so the draft needs a name of its own for a moment.
  void name_draft() {
    const std::string unnamed = own_descriptors + std::to_string(buffer_.descriptor());
    const std::filesystem::path draft = fresh_name();
    require(::linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, draft.c_str(), AT_SYMLINK_FOLLOW) == 0);
    draft_ = draft;
  }

  /// Unlike a rename, a link fails if the target exists.
  void publish_draft() {
    if (policy_ == OutputPolicy::replace) {
      require(std::rename(draft_.c_str(), target_.c_str()) == 0);
      draft_.clear();
    } else if (::link(draft_.c_str(), target_.c_str()) == 0) {
      discard_draft();
    } else {
      refuse(errno == EEXIST ? already_exists : system_cause());
    }
  }

  std::filesystem::path fresh_name() const {
    return target_.parent_path() / (".bitloom-" + std::to_string(std::random_device()()) + ".part");
  }

  void discard_draft() {
    if (!draft_.empty()) ::unlink(draft_.c_str());
    draft_.clear();
  }

  void require(bool succeeded) {
    if (!succeeded) refuse(system_cause());
  }

  [[noreturn]] void refuse(const std::string& cause) {
    discard_draft();
    throw FileError("cannot write " + name_ + ": " + cause);
  }

  std::string name_;
  OutputPolicy policy_;
  /// Empty when writing directly.
  std::filesystem::path target_;
  /// Empty while the draft has no name.
  std::filesystem::path draft_;
  DescriptorBuffer buffer_;
  std::ostream stream_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
