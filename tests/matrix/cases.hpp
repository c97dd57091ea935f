// The matrices that every call built on elimination is tried on.
#pragma once

#include "support/matrices.hpp"

namespace bitloom::test {

/// Calls check(a) for a matrix of each family in each shape.
template <class Check>
void for_each_family(std::initializer_list<Shape> shapes, const Check& check) {
  Random random;
  for (const Shape shape : shapes) {
    for (const Family& family : families()) {
      INFO(family.name, ", ", shape);
      check(family.make(random, shape.rows, shape.cols));
    }
  }
}

/// From empty matrices to ones of three panels: square, tall and wide.
template <class Check>
void for_each_case(const Check& check) {
  Random random;
  for (const Index size : around({1, 64, 128, 256, 512})) {
    for (const Shape shape : {Shape{size, size}, {size, 70}, {70, size}}) {
      INFO("dense, ", shape);
      check(random.matrix(shape.rows, shape.cols));
    }
  }
  for_each_family({{1, 1}, {7, 9}, {64, 64}, {130, 200}, {600, 600}, {1400, 300}, {300, 1400}, {1100, 1100}}, check);
}

}  // namespace bitloom::test
