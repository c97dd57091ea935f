// A file that appears whole or not at all.
#pragma once

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <system_error>

#include <bitloom/io/errors.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Writes a draft beside the target, and commit() renames it. Until then the target keeps what it had.
/// Devices and pipes cannot be replaced, and are written directly.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path) : name_(path.string()) {
    std::error_code absent;
    const std::filesystem::file_status status = std::filesystem::status(path, absent);
    if (!exists(status) || is_regular_file(status)) create_draft(path, status);
    stream_.open(draft_.empty() ? path : draft_, std::ios::binary);
    if (!stream_) give_up(system_cause());
  }

  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  OutputFile(OutputFile&&) = delete;
  OutputFile& operator=(OutputFile&&) = delete;
  ~OutputFile() { discard_draft(); }

  std::ostream& stream() { return stream_; }

  /// Brings a full disk to light while the target is still untouched.
  void flush() {
    if (!stream_.flush()) give_up(system_cause());
  }

  void commit() {
    stream_.close();
    if (!stream_) give_up(system_cause());
    if (draft_.empty()) return;
    std::error_code error;
    std::filesystem::rename(draft_, target_, error);
    if (error) give_up(error.message());
    draft_.clear();
  }

 private:
  void create_draft(const std::filesystem::path& path, const std::filesystem::file_status& status) {
    std::error_code error;
    target_ = std::filesystem::weakly_canonical(path, error);  // a link keeps pointing at the result
    if (error) give_up(error.message());
    // A rename would get round the protection of a read-only file.
    if (exists(status) && !std::ofstream(target_, std::ios::app)) give_up(system_cause());

    const auto draft = target_.parent_path() / (".bitloom-" + std::to_string(std::random_device()()) + ".part");
    std::FILE* const created = std::fopen(draft.string().c_str(), "wbx");  // streams cannot create exclusively
    if (created == nullptr) give_up(system_cause());
    std::fclose(created);
    draft_ = draft;
    if (exists(status)) std::filesystem::permissions(draft_, status.permissions(), error);
  }

  void discard_draft() {
    std::error_code ignored;
    if (!draft_.empty()) std::filesystem::remove(draft_, ignored);
    draft_.clear();
  }

  [[noreturn]] void give_up(const std::string& cause) {
    discard_draft();
    throw FileError("cannot write " + name_ + ": " + cause);
  }

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path draft_;
  std::ofstream stream_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
