#include "io/reading.hpp"

namespace io_test {

TEST_CASE("PBM is read plain and binary") {
  check_all_read_as("101/011", {"P1\n3 2\n1 0 1\n0 1 1\n", "P1\r\n# picture\r\n3 2\r\n101011", "P4\n3 2\n\xa0\x60",
                                "P4 # padding is ignored\n3 2 \xbf\x7f"});
}

TEST_CASE("PBM is written with the first column in the highest bit") {
  const auto a = bitloom::from_rows<Host>({"101", "011"});
  CHECK(written(a, MatrixFormat::pbm) == "P4\n3 2\n\xa0\x60");
  CHECK(written(a, MatrixFormat::plain_pbm) == "P1\n3 2\n101\n011\n");
}

TEST_CASE("a faulty picture is refused") {
  check_refusals({{"P2\n1 1\n255\n0\n", ":1: a black-and-white PBM picture begins with P1 or P4"},
                  {"P1\n2 2\n1 0\n1\n", ":4: the file ends before its 2x2 picture does"},
                  {"P1\n2 1\n1 2\n", ":3: the pixel '2' is not 0 or 1"},
                  {"P1\n1 1\n1\n1\n", ":4: more follows the 1x1 picture"},
                  {"P4\n3 2\n\xa0", ": the file ends before its 2x3 picture does"},
                  {"P4\r\n3 2\r\n\xa0\x60", ": the binary picture has been given CRLF"}});
}

TEST_CASE("plain pixels may change their spacing anywhere") {
  const HostMatrix a = bitloom::random_matrix<Host>(5, 203, 1);
  std::string file = "P1\n203 5\n";
  for (Index k = 0; k < a.rows() * a.cols(); ++k) {
    file += a.get(k / a.cols(), k % a.cols()) ? '1' : '0';
    file += k % 37 == 36 ? "\n" : "";
    file += k / 37 % 2 == 0 ? " " : "";
  }
  CHECK((parse(file) == a));
}

}  // namespace io_test
