#include <random>

#include "io/reading.hpp"

namespace io_test {

TEST_CASE("every format gives back every shape") {
  const Index sizes[] = {1, 2, 3, 8, 10, 11, 63, 64, 65, 130};
  std::uint64_t seed = 0;
  for (const Index rows : sizes) {
    for (const Index cols : sizes) {
      for (const HostMatrix& a : {bitloom::random_matrix<Host>(rows, cols, ++seed), HostMatrix(rows, cols)}) {
        for (const MatrixFormat format : all_formats) {
          INFO(rows, "x", cols, " in format ", static_cast<int>(format));
          CHECK((parse(written(a, format)) == a));
        }
      }
    }
  }
}

TEST_CASE("every format that is text may have a title") {
  const auto a = bitloom::random_matrix<Host>(5, 12, 1);
  for (const MatrixFormat format : {MatrixFormat::text, MatrixFormat::csv, MatrixFormat::matrix_market,
                                    MatrixFormat::alist, MatrixFormat::plain_pbm}) {
    const std::string file = "Parity checks of my code\n\n" + written(a, format);
    CHECK((parse(file) == a));
    CHECK(warnings_of(file) == "input:1: 'Parity checks of my code' is taken as a title or header\n");
  }
}

TEST_CASE("formats with a header keep the shape of an empty matrix") {
  for (const MatrixFormat format : {MatrixFormat::matrix_market, MatrixFormat::npy, MatrixFormat::pbm}) {
    for (const HostMatrix& a : {HostMatrix(0, 0), HostMatrix(0, 70), HostMatrix(70, 0)}) {
      CHECK((parse(written(a, format)) == a));
    }
  }
}

TEST_CASE("a row may be longer than the reader's buffer") {
  const auto a = bitloom::random_matrix<Host>(2, bitloom::detail::Source::capacity + 77, 1);
  for (const MatrixFormat format :
       {MatrixFormat::text, MatrixFormat::csv, MatrixFormat::npy, MatrixFormat::plain_pbm}) {
    CHECK((parse(written(a, format)) == a));
  }
}

TEST_CASE_TEMPLATE("a window is written without its neighbours, and read onto any space", Space, BITLOOM_TEST_SPACES) {
  const auto whole = bitloom::random_matrix<Space>(20, 200, 1);
  const auto window = whole.block(3, 64, 9, 70);
  for (const MatrixFormat format : all_formats) {
    std::istringstream file(written(window, format));
    CHECK((bitloom::read_matrix<Space>(file) == window));
  }
}

TEST_CASE("a cut file with a header never gives another matrix") {
  const auto a = bitloom::random_matrix<Host>(5, 12, 1);
  const std::string rows = outcome(written(a, MatrixFormat::text));
  for (const MatrixFormat format : {MatrixFormat::matrix_market, MatrixFormat::alist, MatrixFormat::npy,
                                    MatrixFormat::pbm, MatrixFormat::plain_pbm}) {
    const std::string file = written(a, format);
    for (std::size_t length = 0; length < file.size(); ++length) {
      const std::string result = outcome(file.substr(0, length), {.format = format});
      CHECK((result == rows || result.starts_with("input:")));
    }
  }
}

TEST_CASE("a damaged file gives a matrix or a message that names it") {
  std::mt19937 random(1);
  constexpr std::string_view damage = "01 29-.,;\t\r\n[]\"#%e(\xff";
  for (const MatrixFormat format : all_formats) {
    const std::string file = written(bitloom::random_matrix<Host>(4, 11, 1), format);
    for (int trial = 0; trial < 200; ++trial) {
      std::string damaged = file;
      for (int edit = 0; edit <= trial % 3; ++edit) {
        const std::size_t place = random() % damaged.size();
        damaged.replace(place, trial % 2, 1, damage[random() % damage.size()]);
      }
      const std::string result = outcome(damaged, {.max_bytes = 1 << 16});
      CHECK((result.starts_with("input:") || result.find_first_not_of("01/") == std::string::npos));
    }
  }
}

}  // namespace io_test
