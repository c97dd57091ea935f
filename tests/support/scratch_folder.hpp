// A fixture with an empty folder of its own.
#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <sstream>
#include <string>
#include <system_error>

namespace bitloom::test {

struct ScratchFolder {
  ScratchFolder() { std::filesystem::create_directory(folder); }
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  }

  std::string content_of(const char* name) const {
    std::ostringstream content;
    content << std::ifstream(folder / name, std::ios::binary).rdbuf();
    return content.str();
  }
  std::ptrdiff_t file_count() const { return std::distance(std::filesystem::directory_iterator(folder), {}); }

  std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("bitloom-test-" + std::to_string(std::random_device()()));
};

}  // namespace bitloom::test
