#include <cstdint>
#include <vector>

#include "matrix/shapes.hpp"

namespace bitloom::test {

TEST_CASE_TEMPLATE("packed bytes are NumPy's, in either bit order", Space, BITLOOM_TEST_SPACES) {
  using Bytes = std::vector<std::uint8_t>;
  const Bits a = spelt({"1100000001", "0000010011"});
  CHECK((to_bytes(Window<Space>(a), BitOrder::big) == Bytes{0xc0, 0x40, 0x04, 0xc0}));
  CHECK((to_bytes(Window<Space>(a), BitOrder::little) == Bytes{0x03, 0x02, 0x20, 0x03}));
  CHECK(same(from_bytes<Space>(Bytes{0xc0, 0x7f, 0x04, 0xd5}, 2, 10, BitOrder::big), a));
  CHECK(same(from_bytes<Space>(Bytes{0x03, 0xfe, 0x20, 0xab}, 2, 10, BitOrder::little), a));
  CHECK_REFUSES(ShapeError, from_bytes<Space>(Bytes(3), 2, 10, BitOrder::big), "2x10", "4 in all", "there are 3");
  CHECK_REFUSES(ShapeError, from_bytes<Space>(Bytes(), -2, 0, BitOrder::big), "negative");
  CHECK_REFUSES(AllocationError, from_bytes<Space>(Bytes(), Index{1} << 40, Index{1} << 27, BitOrder::big), "large");
}

TEST_CASE_TEMPLATE("positions count from zero, and must be inside and distinct", Space, BITLOOM_TEST_SPACES) {
  using Ones = std::vector<Position>;
  CHECK(same(from_positions<Space>(Ones{{1, 2}, {0, 0}, {1, 1}}, 2, 3), spelt({"100", "011"})));
  CHECK((to_positions(from_rows<Space>({"100", "011"})) == Ones{{0, 0}, {1, 1}, {1, 2}}));
  CHECK_REFUSES(ShapeError, from_positions<Space>(Ones{{0, 3}}, 2, 3), "(0, 3)", "2x3");
  CHECK_REFUSES(ShapeError, from_positions<Space>(Ones{{-1, 0}}, 2, 3), "(-1, 0)");
  CHECK_REFUSES(ArgumentError, from_positions<Space>(Ones{{1, 2}, {1, 2}}, 2, 3), "(1, 2) is listed twice");
}

TEST_CASE_TEMPLATE("bytes and positions give back any window", Space, BITLOOM_TEST_SPACES) {
  Random random;
  for_each_shape([&](Shape shape, Layout layout) {
    const Bits a = random.matrix(std::min<Index>(shape.rows, 70), shape.cols);
    const Window<Space> window(a, layout);
    for (const BitOrder order : {BitOrder::little, BitOrder::big}) {
      CHECK(same(from_bytes<Space>(to_bytes(window, order), a.rows(), a.cols(), order), a));
    }
    CHECK(same(from_positions<Space>(to_positions(window), a.rows(), a.cols()), a));
  });
}

}  // namespace bitloom::test
