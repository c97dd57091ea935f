// A file named on the command line, or standard input for "-".
#pragma once

#include <algorithm>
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

/// `paths` are all that a command reads.
inline void require_one_standard_input(const std::vector<std::string>& paths) {
  if (std::count(paths.begin(), paths.end(), "-") < 2) return;
  throw bitloom::ArgumentError("only one input can be standard input\nhint: name a file for each of the others");
}

}  // namespace cli
