#include "support/freivalds.hpp"

#include <bit>

#include "support/generators.hpp"

namespace bitloom::test {

Bits images(const Bits& a, const Bits& vectors) {
  Bits result(vectors.rows(), a.rows());
  const Index words = a.row_words();
  for (Index i = 0; i < a.rows(); ++i) {
    for (Index v = 0; v < vectors.rows(); ++v) {
      Word terms = 0;
      for (Index w = 0; w < words; ++w) terms ^= a.row(i)[w] & vectors.row(v)[w];
      result.row(v)[i / 64] |= static_cast<Word>(std::popcount(terms) % 2) << i % 64;
    }
  }
  return result;
}

Verdict is_product(const Bits& c, const Bits& a, const Bits& b) {
  if (a.cols() != b.rows() || c.cols() != b.cols()) return {"the shapes do not fit"};
  const Bits x = Random().matrix(probe_count, b.cols());
  return same(images(c, x), images(a, images(b, x)));
}

}  // namespace bitloom::test
