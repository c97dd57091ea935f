// Seeded inputs: random bits, sizes beside boundaries, and the kinds of matrix that strain an elimination.
#pragma once

#include <iosfwd>

#include "support/bits.hpp"

namespace bitloom::test {

struct Shape {
  Index rows;
  Index cols;
};

std::ostream& operator<<(std::ostream& stream, const Shape& shape);

/// Each boundary with the size before and the size after it.
Indices around(std::initializer_list<Index> boundaries);

/// Draws the same on every run and platform.
class Random {
 public:
  Word word();
  Index below(Index bound);
  /// From 1 to 2^`bits`, with each order of magnitude about as likely.
  Index size(Index bits);
  Indices permutation(Index size);
  Bits matrix(Index rows, Index cols);
  /// Dense, with its rows in no helpful order.
  Bits invertible(Index size);

 private:
  Word state_ = 1;
};

/// A kind of matrix that exists in every shape.
struct Family {
  std::string_view name;
  Bits (*make)(Random& random, Index rows, Index cols);
};

std::span<const Family> families();

}  // namespace bitloom::test
