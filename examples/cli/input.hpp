// A file named on the command line, or standard input for "-".
#pragma once

#include <fstream>
#include <iostream>
#include <span>
#include <string>

#include <bitloom/io/errors.hpp>

namespace cli {

class Input {
 public:
  explicit Input(const std::string& path) : name_(path == "-" ? "standard input" : path) {
    if (path == "-") return;
    file_.open(path, std::ios::binary);
    if (!file_) refuse();
  }

  /// Fills `bytes` unless the input ends first, and returns how many it got.
  std::streamsize read(std::span<char> bytes) {
    std::istream& stream = file_.is_open() ? file_ : std::cin;
    if (stream.read(bytes.data(), std::ssize(bytes)).bad()) refuse();
    return stream.gcount();
  }

 private:
  [[noreturn]] void refuse() const {
    throw bitloom::FileError("cannot read " + name_ + ": " + bitloom::detail::system_cause());
  }

  std::string name_;
  std::ifstream file_;
};

}  // namespace cli
