// The inputs of bench_batch, for bitloom and its peer alike.
#pragma once

#include <algorithm>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include <bitloom/matrix.hpp>

namespace bench {

using bitloom::HostMatrix;
using bitloom::Index;
using bitloom::MatrixBatch;
using Host = Kokkos::DefaultHostExecutionSpace;

/// Uniform among the invertible matrices. A large batch repeats its first few thousand.
template <class Space>
MatrixBatch<Space> invertible_items(Index count, Index size) {
  const Index distinct = std::min<Index>(count, 4096);
  bitloom::Context<Host> host;
  MatrixBatch<Host> chosen(distinct, size, size);
  MatrixBatch<Host> drawn(distinct, size, size);
  for (Index found = 0, seed = 0; found < distinct; ++seed) {
    fill_random(host, seed, drawn.stacked());
    const std::vector<Index> ranks = bitloom::rank(drawn);
    for (Index k = 0; k < distinct && found < distinct; ++k) {
      if (ranks[k] == size) copy(host, drawn[k], chosen[found++]);
    }
  }
  const auto resident = bitloom::to_space<Space>(chosen.stacked());
  bitloom::Context<Space> context;
  MatrixBatch<Space> items(count, size, size);
  for (Index first = 0; first < count * size; first += resident.rows()) {
    const Index rows = std::min(resident.rows(), count * size - first);
    copy(context, resident.row_range(0, rows), items.stacked().row_range(first, rows));
  }
  return items;
}

/// A matrix whose columns are reordered: random, or with the weights of a quantum LDPC code's checks.
struct Code {
  Index rows;
  Index cols;
  /// Zero for a dense matrix.
  Index column_weight;

  std::string name() const {
    return bitloom::detail::shape_text(rows, cols) + (column_weight > 0 ? "-sparse" : "-dense");
  }

  HostMatrix matrix() const {
    if (column_weight == 0) return bitloom::random_matrix<Host>(rows, cols, 1);
    std::vector<Index> sockets(cols * column_weight);
    std::iota(sockets.begin(), sockets.end(), 0);
    std::shuffle(sockets.begin(), sockets.end(), std::mt19937(1));
    HostMatrix checks(rows, cols);
    for (Index k = 0; k < std::ssize(sockets); ++k) checks.set(sockets[k] % rows, k / column_weight, true);
    return checks;
  }

  std::vector<std::vector<Index>> orders(Index count) const {
    std::mt19937 random(2);
    std::vector<Index> order(cols);
    std::iota(order.begin(), order.end(), 0);
    std::vector<std::vector<Index>> all;
    while (std::ssize(all) < count) {
      std::shuffle(order.begin(), order.end(), random);
      all.push_back(order);
    }
    return all;
  }
};

}  // namespace bench
