// A file named on the command line, or standard input for "-".
#pragma once

#include <memory>
#include <string>
#include <unistd.h>

#include <bitloom/io/input_file.hpp>

namespace cli {

using Input = bitloom::detail::InputFile;

inline std::unique_ptr<Input> open_input(const std::string& path) {
  return path == "-" ? std::make_unique<Input>(STDIN_FILENO, "standard input") : std::make_unique<Input>(path);
}

}  // namespace cli
