#include <bit>
#include <cstdlib>
#include <map>

#include "qc_mdpc/scheme.hpp"

namespace bitloom::test {

TEST_CASE("every row of the weight asked for is drawn about equally often") {
  Shake256 stream;
  std::map<Word, Index> counts;
  for (int draw = 0; draw < 20000; ++draw) ++counts[detail::mdpc::draw_row(stream, 6, 3).front()];
  CHECK(counts.size() == 20);
  for (const auto& count : counts) {
    CHECK(std::popcount(count.first) == 3);
    // Five standard deviations.
    CHECK(std::abs(count.second - 1000) < 155);
  }
}

TEST_CASE("a block is called invertible exactly when its circulant matrix has full rank") {
  Random random;
  Index odd_but_singular = 0;
  Index invertible = 0;
  for (const Index size : {2, 3, 7, 15, 63, 64, 65, 96, 127, 128, 129, 189, 210}) {
    for (int trial = 0; trial < 30; ++trial) {
      const Bits polynomial = random_row_of_weight(random, size, 1 + random.below(size - 1));
      const Indices ones = ones_in(polynomial);
      INFO("size ", size, ", weight ", ones.size());
      const bool expected = oracle::echelon_form(circulant_of(polynomial)).rank() == size;
      CHECK(detail::mdpc::is_invertible(std::vector<std::uint32_t>(ones.begin(), ones.end()), size) == expected);
      invertible += expected ? 1 : 0;
      odd_but_singular += !expected && ones.size() % 2 == 1 ? 1 : 0;
    }
  }
  CHECK(invertible > 20);
  CHECK(odd_but_singular > 20);
}

TEST_CASE("the search for an invertible block gives up, with the reason") {
  Shake256 stream;
  CHECK_REFUSES(Error, detail::mdpc::draw_invertible_block(stream, 11, 4), "size 11", "weight 4", "1000 draws");
}

}  // namespace bitloom::test
