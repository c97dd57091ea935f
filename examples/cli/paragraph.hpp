// Running text on standard output.
#pragma once

#include <cstddef>
#include <iostream>
#include <string_view>

namespace cli {

/// A blank line, then the text broken at spaces.
inline void print_paragraph(std::string_view text) {
  constexpr std::size_t width = 100;
  std::cout << '\n';
  while (text.size() > width) {
    const std::size_t line = text.rfind(' ', width);
    std::cout << text.substr(0, line) << '\n';
    text.remove_prefix(line + 1);
  }
  std::cout << text << '\n';
}

}  // namespace cli
