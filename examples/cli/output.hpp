// A file that appears whole or not at all, or standard output for "-".
#pragma once

#include <iostream>
#include <memory>
#include <string>
#include <sys/stat.h>
#include <unistd.h>

#include <bitloom/io/output_file.hpp>

namespace cli {

inline void flush_standard_output() {
  if (!std::cout.flush()) throw bitloom::FileError("cannot write standard output: " + bitloom::detail::system_cause());
}

/// Whether two outputs would mix or replace each other, under whatever names. A terminal or /dev/null may take both.
inline bool same_output(const std::string& first, const std::string& second) {
  const auto find = [](const std::string& path, struct stat& file) {
    return (path == "-" ? fstat(STDOUT_FILENO, &file) : stat(path.c_str(), &file)) == 0;
  };
  struct stat one{};
  struct stat other{};
  if (first == "-" && second == "-") return true;
  if (find(first, one) && find(second, other)) {
    return one.st_dev == other.st_dev && one.st_ino == other.st_ino && !S_ISCHR(one.st_mode);
  }
  return first != "-" && second != "-" &&
         bitloom::detail::destination_of(first).path == bitloom::detail::destination_of(second).path;
}

class Output {
 public:
  explicit Output(const std::string& path)
      : name_(path == "-" ? "standard output" : path),
        file_(path == "-" ? nullptr : std::make_unique<bitloom::detail::OutputFile>(path)) {}

  const std::string& name() const { return name_; }
  std::ostream& stream() { return file_ ? file_->stream() : std::cout; }

  void flush() { return file_ ? file_->flush() : flush_standard_output(); }

  /// Prints `report` first, so that the file appears only once nothing else can fail.
  void commit(const std::string& report = "") {
    flush();
    std::cout << report;
    flush_standard_output();
    if (file_) file_->commit();
  }

 private:
  std::string name_;
  std::unique_ptr<bitloom::detail::OutputFile> file_;
};

}  // namespace cli
