// The shapes that every call which touches each word once is tried on.
#pragma once

#include "support/matrices.hpp"

namespace bitloom::test {

/// Calls check(shape, layout) for empty shapes, both sides of a word and a cache line, and one that threads share.
template <class Check>
void for_each_shape(const Check& check) {
  std::vector<Shape> shapes{{0, 0}, {0, 70}, {70, 0}, {1, 1}, {65, 3}, {701, 6100}};
  for (const Index cols : around({64, 128, 512})) shapes.push_back({5, cols});
  for (const Shape shape : shapes) {
    for (const Layout layout : layouts) {
      INFO(shape, ", ", layout);
      check(shape, layout);
    }
  }
}

}  // namespace bitloom::test
