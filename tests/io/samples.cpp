#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "io/reading.hpp"

namespace io_test {
namespace {

std::filesystem::path sample(const std::string& name) {
  const char* const folder = std::getenv("BITLOOM_SAMPLES");
  return std::filesystem::path(folder == nullptr ? "" : folder) / "matrices" / name;
}

}  // namespace

// Their ranks and echelon forms are checked through the program, in tests/cli.
TEST_CASE("published files have their known shape and weight, and survive every format" *
          doctest::skip(!exists(sample("expected.tsv")))) {
  std::ifstream table(sample("expected.tsv"));
  std::string rest;
  std::getline(table, rest);
  std::string name;
  Index rows = 0;
  Index cols = 0;
  Index ones = 0;
  Index files = 0;
  for (; table >> name >> rows >> cols >> ones && std::getline(table, rest); ++files) {
    CAPTURE(name);
    const HostMatrix a = bitloom::read_matrix<Host>(sample(name));
    CHECK(a.rows() == rows);
    CHECK(a.cols() == cols);
    CHECK(bitloom::weight(a) == ones);
    for (const MatrixFormat format : all_formats) CHECK((parse(written(a, format)) == a));
  }
  CHECK(files > 0);
  CHECK(table.eof());
}

}  // namespace io_test
