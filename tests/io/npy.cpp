#include "io/reading.hpp"

namespace io_test {
namespace {

std::string npy(const std::string& descr, const std::string& order, const std::string& shape, const std::string& data) {
  const std::string header = "{'descr': '" + descr + "', 'fortran_order': " + order + ", 'shape': " + shape + ", }\n";
  return std::string("\x93NUMPY\x01") + '\0' + static_cast<char>(header.size()) + '\0' + header + data;
}

/// `one` for each '1' of `bits`, and as many zero bytes for each '0'.
std::string items(std::string_view bits, const std::string& one) {
  std::string data;
  for (const char bit : bits) data += bit == '1' ? one : std::string(one.size(), '\0');
  return data;
}

}  // namespace

TEST_CASE(".npy is read in every item type and both orders") {
  const auto zeros = [](std::size_t count) { return std::string(count, '\0'); };
  const std::pair<std::string, std::string> types[] = {{"|b1", "\x01"},
                                                       {"<u2", "\x01" + zeros(1)},
                                                       {">i4", zeros(3) + "\x01"},
                                                       {"<i8", "\x01" + zeros(7)},
                                                       {"<f2", zeros(1) + '\x3c'},
                                                       {"<f4", zeros(2) + "\x80\x3f"},
                                                       {">f4", "\x3f\x80" + zeros(2)},
                                                       {"<f8", zeros(6) + "\xf0\x3f"}};
  for (const auto& [descr, one] : types) {
    check_all_read_as("101/011", {npy(descr, "False", "(2, 3)", items("101011", one)),
                                  npy(descr, "True", "(2, 3)", items("100111", one))});
  }
}

TEST_CASE(".npy in Fortran order is read across several words") {
  const auto a = bitloom::random_matrix<Host>(70, 131, 1);
  std::string data;
  for (Index j = 0; j < a.cols(); ++j) {
    for (Index i = 0; i < a.rows(); ++i) data += static_cast<char>(a.get(i, j));
  }
  CHECK((parse(npy("|u1", "True", "(70, 131)", data)) == a));
}

TEST_CASE("an .npy array that is not a bit matrix is refused") {
  check_refusals({{npy("|u1", "False", "(1, 2)", "\x01\x02"), ": entry [0, 1] is not 0 or 1"},
                  {npy("|u1", "False", "(2,)", "\x01\x01"), ": the array is 1-dimensional"},
                  {npy("<c8", "False", "(0, 0)", ""), ": the dtype"},
                  {npy("|u1", "False", "(2, 2)", "\x01\x01\x01"), ": the file ends before its 2x2 array does"},
                  {npy("|u1", "False", "(1, 1)", "\x01\x01"), ": more follows the 1x1 array"}});
}

TEST_CASE(".npy is written as bytes that start on a multiple of 64") {
  const std::string file = written(bitloom::from_rows<Host>({"101", "011"}), MatrixFormat::npy);
  CHECK(file.find("{'descr': '|u1', 'fortran_order': False, 'shape': (2, 3), }") == 10);
  CHECK(file.substr(128) == items("101011", "\x01"));
}

}  // namespace io_test
