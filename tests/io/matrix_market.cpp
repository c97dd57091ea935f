#include "io/reading.hpp"

namespace io_test {
namespace {

std::string market(const std::string& kind, const std::string& body) {
  return "%%MatrixMarket matrix " + kind + "\n" + body;
}

}  // namespace

TEST_CASE("Matrix Market is read in every layout") {
  check_all_read_as("101/010", {market("coordinate pattern general", "% note\n\n2 3 3\n1 1\n1 3\n2 2\n"),
                                market("coordinate integer general", "2 3 4\n1 1 1\n1 3 -37\n2 2 1\n2 3 4\n"),
                                market("COORDINATE Real General", "2 3 3\r\n1\t1\t1.0\r\n1 3 1e0\r\n2 2 1\r\n"),
                                market("array integer general", "2 3\n1\n0\n0\n1\n1\n0\n")});
  check_all_read_as("110/101/010", {market("coordinate pattern symmetric", "3 3 3\n1 1\n2 1\n3 2\n"),
                                    market("array real symmetric", "3 3\n1\n1\n0\n0\n1\n0\n")});
  check_all_read_as("010/101/010", {market("coordinate integer skew-symmetric", "3 3 2\n2 1 -1\n3 2 1\n"),
                                    market("array integer skew-symmetric", "3 3\n1\n0\n1\n")});
}

TEST_CASE("Matrix Market warns once where it reduces mod 2") {
  CHECK(warnings_of(market("coordinate integer general", "1 2 2\n1 1 3\n1 2 2\n")) ==
        "input:3: '3' is not 0 or 1; values are taken mod 2\n");
  const std::string repeated = market("coordinate integer general", "1 1 2\n1 1 1\n1 1 1\n");
  CHECK(outcome(repeated) == "0");
  CHECK(warnings_of(repeated) == "input:4: entry (1, 1) is given twice; repeated entries are added mod 2\n");
}

TEST_CASE("faulty Matrix Market is refused with its line") {
  const std::string integer = "coordinate integer general";
  check_refusals({{market("coordinate complex general", "1 1 0\n"), ":1: 'complex' entries cannot be read as bits"},
                  {market(integer, "% Ring: Z(4)\n1 1 0\n"), ":2: '% Ring: Z(4)' declares a field other"},
                  {market(integer, "% Field: GF(7)\n1 1 0\n"), ":2: '% Field: GF(7)' declares a field other"},
                  {market(integer, "2 2 2\n1 1 1\n"), ":3: the file ends after 1 of 2 entries"},
                  {market(integer, "2 2 1\n1 1 1\n2 2 1\n"), ":4: there are more entries"},
                  {market(integer, "2 2 1\n3 1 1\n"), ":3: entry (3, 1) is outside the 2x2 matrix"},
                  {market(integer, "2 2 1\n0 1 1\n"), ":3: entry (0, 1) is outside the 2x2 matrix; indices start at 1"},
                  {market(integer, "2 2 1\n1 1\n"), ":3: the entry has no value"},
                  {market(integer, "2 2 1\n1 1 0.5\n"), ":3: '0.5' is not a whole number"},
                  {market(integer, "-2 2 0\n"), ":2: the number of rows is '-2'"},
                  {market("coordinate pattern symmetric", "2 3 0\n"), ":2: a 2x3 matrix cannot be symmetric"},
                  {market("coordinate pattern symmetric", "2 2 2\n2 1\n1 2\n"), ":4: entry (1, 2) is given twice"}});
}

TEST_CASE("Matrix Market is written as integer coordinates") {
  CHECK(written(bitloom::from_rows<Host>({"001", "100"}), MatrixFormat::matrix_market) ==
        market("coordinate integer general", "2 3 2\n1 3 1\n2 1 1\n"));
}

}  // namespace io_test
