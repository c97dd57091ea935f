// A file that appears whole or not at all, or standard output for "-".
#pragma once

#include <filesystem>
#include <iostream>
#include <memory>
#include <string>
#include <sys/stat.h>
#include <unistd.h>

#include <bitloom/envelope/key_reader.hpp>
#include <bitloom/io/output_file.hpp>

#include "command.hpp"
#include "kem_files.hpp"

namespace cli {

inline void require_printed(bool succeeded) {
  if (!succeeded) throw bitloom::FileError("cannot write standard output: " + bitloom::detail::system_cause());
}

inline void flush_standard_output() { require_printed(!std::cout.flush().fail()); }

/// "-" stands for `descriptor`.
inline bool find_file(const std::string& path, int descriptor, struct stat& file) {
  return (path == "-" ? fstat(descriptor, &file) : stat(path.c_str(), &file)) == 0;
}

/// Whether two outputs would mix or replace each other, under whatever names. A terminal or /dev/null may take both.
inline bool same_output(const std::string& first, const std::string& second) {
  struct stat one{};
  struct stat other{};
  if (first == "-" && second == "-") return true;
  if (find_file(first, STDOUT_FILENO, one) && find_file(second, STDOUT_FILENO, other)) {
    return one.st_dev == other.st_dev && one.st_ino == other.st_ino && !S_ISCHR(one.st_mode);
  }
  return first != "-" && second != "-" &&
         bitloom::detail::destination_of(first).path == bitloom::detail::destination_of(second).path;
}

inline bool is_terminal(const std::string& path) {
  if (path == "-") return isatty(STDOUT_FILENO) != 0;
  std::error_code absent;
  if (!std::filesystem::is_character_file(path, absent)) return false;
  bitloom::detail::DescriptorBuffer device;
  return device.adopt(open(path.c_str(), O_WRONLY | O_NOCTTY | O_NONBLOCK)) && isatty(device.descriptor()) != 0;
}

[[noreturn]] inline void refuse_terminal(const std::string& what) {
  throw bitloom::ArgumentError(what + " is binary, and the output is a terminal\nhint: name a file");
}

/// For an output that would ruin what the command reads.
inline void require_not_an_input(const std::string& output, const std::string& input) {
  struct stat in{};
  struct stat out{};
  if (find_file(input, STDIN_FILENO, in) && find_file(output, STDOUT_FILENO, out) && S_ISREG(in.st_mode) &&
      in.st_dev == out.st_dev && in.st_ino == out.st_ino) {
    throw bitloom::ArgumentError("the output is the same file as " + (input == "-" ? "standard input" : input) +
                                 "\nhint: choose another name");
  }
}

inline void require_no_json_beside(const std::string& what, const std::string& output, const Settings& settings) {
  if (settings.json && same_output(output, "-"))
    throw bitloom::ArgumentError(what + " and --json cannot share standard output");
}

inline void require_no_key_file(const std::string& path) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path, absent) || access(path.c_str(), R_OK) != 0) return;
  bitloom::detail::InputFile old(path);
  if (bitloom::detail::KeyReader(old).is_key_file()) {
    throw bitloom::FileError("cannot write " + path + ": it is a key file, which is never overwritten");
  }
  using std::filesystem::perms;
  if (std::filesystem::status(path).permissions() == (perms::owner_read | perms::owner_write))
    require_no_bare_key(path);
}

class Output {
 public:
  explicit Output(const std::string& path) : name_(path == "-" ? "standard output" : path) {
    if (path == "-") return;
    require_no_key_file(path);
    file_ = std::make_unique<bitloom::detail::OutputFile>(path);
  }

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
