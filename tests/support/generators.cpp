#include "support/generators.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <ostream>

#include "support/oracle.hpp"

namespace bitloom::test {

std::ostream& operator<<(std::ostream& stream, const Shape& shape) { return stream << shape.rows << 'x' << shape.cols; }

Indices around(std::initializer_list<Index> boundaries) {
  Indices sizes;
  for (const Index boundary : boundaries) sizes.insert(sizes.end(), {boundary - 1, boundary, boundary + 1});
  return sizes;
}

Word Random::word() {
  // The high halves of two steps of a congruential generator, whose low bits have short periods.
  const auto half = [&] { return (state_ = state_ * 6364136223846793005 + 1442695040888963407) >> 32; };
  const Word high = half();
  return high << 32 | half();
}

Index Random::below(Index bound) { return static_cast<Index>((word() >> 1) % static_cast<Word>(bound)); }

Index Random::size(Index bits) { return 1 + below(Index{2} << below(bits)); }

Indices Random::permutation(Index size) {
  Indices order(size);
  std::iota(order.begin(), order.end(), 0);
  for (Index i = 1; i < size; ++i) std::swap(order[i], order[below(i + 1)]);
  return order;
}

Bits Random::matrix(Index rows, Index cols) {
  Bits result(rows, cols);
  for (Index i = 0; i < rows; ++i) {
    for (Index w = 0; w < result.row_words(); ++w) result.row(i)[w] = word() & result.mask(w);
  }
  return result;
}

namespace {

void add_row(const Bits& source, Index source_row, Bits& target, Index target_row) {
  for (Index w = 0; w < target.row_words(); ++w) target.row(target_row)[w] ^= source.row(source_row)[w];
}

Bits unit_upper_triangular(Random& random, Index rows, Index cols) {
  const Bits dense = random.matrix(rows, cols);
  return tabulate(rows, cols, [&](Index i, Index j) { return i == j || (i < j && dense.get(i, j)); });
}

/// Random rows, but where is_dependent(row) a sum of three earlier ones.
template <class Predicate>
Bits with_dependent_rows(Random& random, Index rows, Index cols, const Predicate& is_dependent) {
  Bits result = random.matrix(rows, cols);
  for (Index row = 0; row < rows; ++row) {
    if (!is_dependent(row)) continue;
    std::fill_n(result.row(row), result.row_words(), Word{0});
    for (int term = 0; term < 3 && row > 0; ++term) add_row(result, random.below(row), result, row);
  }
  return result;
}

template <class Predicate>
Bits with_dependent_columns(Random& random, Index height, Index width, const Predicate& is_dependent) {
  return oracle::transpose(with_dependent_rows(random, width, height, is_dependent));
}

Bits dense(Random& random, Index rows, Index cols) { return random.matrix(rows, cols); }

Bits zero(Random& /*random*/, Index rows, Index cols) { return {rows, cols}; }

Bits leading_dependent(Random& random, Index rows, Index cols) {
  return with_dependent_columns(random, rows, cols, [&](Index col) { return col != 1 && col < cols / 2; });
}

Bits trailing_dependent(Random& random, Index rows, Index cols) {
  return with_dependent_columns(random, rows, cols, [&](Index col) { return 2 * col >= std::min(rows, cols); });
}

Bits interleaved_dependent(Random& random, Index rows, Index cols) {
  return with_dependent_columns(random, rows, cols, [&](Index /*col*/) { return random.below(3) == 0; });
}

Bits dependent_stretch(Random& random, Index rows, Index cols) {
  return with_dependent_columns(random, rows, cols, [&](Index col) { return col > cols / 8 && col < cols - cols / 8; });
}

Bits dependent_rows(Random& random, Index rows, Index cols) {
  return with_dependent_rows(random, rows, cols, [&](Index /*row*/) { return random.below(2) == 0; });
}

Bits sparse(Random& random, Index rows, Index cols) {
  Bits result(rows, cols);
  for (Index one = 0; one < 3 * std::min(rows, cols); ++one) {
    const Index row = random.below(rows);
    result.flip(row, random.below(cols));
  }
  return result;
}

Bits permutation(Random& random, Index rows, Index cols) {
  const Indices order = random.permutation(std::max(rows, cols));
  return tabulate(rows, cols, [&](Index i, Index j) { return order[i] == j; });
}

Bits anti_diagonal(Random& /*random*/, Index rows, Index cols) {
  return tabulate(rows, cols, [&](Index i, Index j) { return i + j == rows - 1; });
}

/// The early rows look promising to a pivot search, but have rank 3 between them.
Bits late_pivots(Random& random, Index rows, Index cols) {
  const Index late = std::min(rows / 3, cols);
  return with_dependent_rows(random, rows, cols, [&](Index row) { return row >= 3 && row < rows - late; });
}

/// Dense, but each column's pivot lies above the last one's.
Bits rising_pivots(Random& random, Index rows, Index cols) {
  Indices upwards(rows);
  std::iota(upwards.rbegin(), upwards.rend(), 0);
  return oracle::select_rows(unit_upper_triangular(random, rows, cols), upwards);
}

/// Runs that grow until one fills a whole round of candidates.
Bits repeated_rows(Random& random, Index rows, Index cols) {
  Indices sources;
  for (Index source = 0; std::ssize(sources) < rows; ++source) {
    sources.resize(std::min(rows, std::ssize(sources) + 1 + source * source * source), source);
  }
  return oracle::select_rows(random.matrix(rows, cols), sources);
}

}  // namespace

Bits Random::invertible(Index size) {
  Bits result = unit_upper_triangular(*this, size, size);
  for (Index row = 1; row < size; ++row) {
    for (int term = 0; term < 8; ++term) add_row(result, below(row), result, row);
  }
  return oracle::select_rows(result, permutation(size));
}

std::span<const Family> families() {
  static constexpr auto all = std::to_array<Family>({
      {"dense", dense},
      {"zero", zero},
      {"leading columns dependent", leading_dependent},
      {"trailing columns dependent", trailing_dependent},
      {"dependent columns interleaved", interleaved_dependent},
      {"middle columns dependent", dependent_stretch},
      {"dependent rows interleaved", dependent_rows},
      {"sparse", sparse},
      {"permutation", permutation},
      {"anti-diagonal", anti_diagonal},
      {"pivots in the last rows", late_pivots},
      {"pivots from the bottom up", rising_pivots},
      {"runs of repeated rows", repeated_rows},
  });
  return all;
}

}  // namespace bitloom::test
