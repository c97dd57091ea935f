// A file named on the command line, or standard input for "-".
#pragma once

#include <algorithm>
#include <fcntl.h>
#include <memory>
#include <string>
#include <unistd.h>
#include <vector>

#include <bitloom/io/input_file.hpp>

namespace cli {

using Input = bitloom::detail::InputFile;

inline std::unique_ptr<Input> open_input(const std::string& path) {
  return path == "-" ? std::make_unique<Input>(STDIN_FILENO, "standard input") : std::make_unique<Input>(path);
}

inline bool is_standard_input(const std::string& path) {
  return path == "-" || path == "/dev/stdin" || path == "/dev/fd/0" || path == "/proc/self/fd/0";
}

/// `paths` are all that a command reads.
inline void require_one_standard_input(const std::vector<std::string>& paths) {
  const auto count = std::ranges::count_if(paths, is_standard_input);
  // Another input would take its descriptor.
  if (count > 0 && fcntl(STDIN_FILENO, F_GETFD) < 0)
    throw bitloom::FileError("cannot read standard input: it is closed");
  if (count < 2) return;
  throw bitloom::ArgumentError("only one input can be standard input\nhint: name a file for each of the others");
}

}  // namespace cli
