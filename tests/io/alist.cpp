#include "io/reading.hpp"

namespace io_test {
namespace {

constexpr const char* padded_alist = "3 2\n2 2\n1 1 2\n2 2\n1 0\n2 0\n1 2\n1 3\n2 3\n";

}  // namespace

TEST_CASE("an alist is read padded or not, in either orientation") {
  check_all_read_as("101/011",
                    {padded_alist, "3 2\n2 2\n1 1 2\n2 2\n1\n2\n2 1\n3 1\n2 3",
                     "# H\r\n3\t2\r\n2 2\r\n\r\n# weights\r\n1 1 2\r\n2 2\r\n1\r\n2\r\n1 2\r\n1 3\r\n2 3\r\n"});
  CHECK(outcome(padded_alist, {.rows_first = true}) == "10/01/11");
}

TEST_CASE("an alist is written padded") {
  CHECK(written(bitloom::from_rows<Host>({"101", "011"}), MatrixFormat::alist) == padded_alist);
  CHECK(written(bitloom::from_rows<Host>({"10", "01", "11"}), MatrixFormat::alist, true) == padded_alist);
  CHECK_THROWS_AS(written(HostMatrix(0, 3), MatrixFormat::alist), bitloom::ShapeError);
}

TEST_CASE("a tall alist draws a hint") {
  CHECK(warnings_of(padded_alist).empty());
  CHECK(warnings_of(padded_alist, {.rows_first = true}).ends_with("drop the option rows-first\n"));
  CHECK(warnings_of(written(parse(padded_alist), MatrixFormat::alist, true)).starts_with("input:1: read as 3x2"));
}

TEST_CASE("a faulty alist is refused with its line") {
  check_refusals(
      {{"3 2\n2 2\n1 1 2\n2 2\n1\n2\n1 2\n1 2\n2 3\n", ":8: the alist's row 1 lists column 2, but that list"},
       {"3 2\n2 2\n1 1 2\n2 2\n1\n3\n", ":6: the alist's column 2 lists row 3, but there are only 2"},
       {"3 2\n2 2\n1 1 2\n2 2\n1\n2\n1 1\n", ":7: the alist's column 3 lists row 1 twice"},
       {"3 2\n2 2\n1 1 2\n2 1\n", ":4: the alist's column weights add up to 4 but its row weights to 3"},
       {"3 2\n2 2\n1 1 2\n2 2\n1\n2\n1 2\n1 3\n", ":8: the file ends where an index"},
       {std::string(padded_alist) + "1\n", ":10: the alist has more numbers"}});
}

}  // namespace io_test
