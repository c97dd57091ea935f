// What a fuzz target is.
#pragma once

#include <cstdlib>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>

namespace bitloom::fuzz {

using Files = std::vector<std::string>;

struct Target {
  std::string_view name;
  /// Files that bitloom accepts, from which the search starts.
  Files (*seeds)();
  /// Catches the refusals that the reader documents. Any other exception is a finding.
  void (*read)(const std::string& file);
};

/// libFuzzer keeps the input that led to an abort.
inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::cerr << "broken promise: " << promise << '\n';
  std::abort();
}

}  // namespace bitloom::fuzz
