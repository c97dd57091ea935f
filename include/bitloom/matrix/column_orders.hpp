// One matrix reduced under many column orders, as ordered-statistics decoders and distance searches need.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <bitloom/matrix/batch_algebra.hpp>

namespace bitloom::inline BITLOOM_ISA {
namespace detail {

/// Lowers `first_fault` to each order that is not a permutation.
struct CheckOrder {
  IndexLists<const Index> orders;
  Index size;
  /// `size` bytes for each order.
  std::uint8_t* seen;
  Index* first_fault;

  KOKKOS_FUNCTION void operator()(Index item) const {
    // Stores of bytes could otherwise alias the sizes.
    const CheckOrder check = *this;
    std::uint8_t* const marks = seen + item * size;
    for (Index j = 0; j < check.size; ++j) marks[j] = 0;
    for (Index j = 0; j < check.size; ++j) {
      const Index col = check.orders(item, j);
      if (static_cast<Word>(col) < static_cast<Word>(check.size)) marks[col] = 1;
    }
    std::uint8_t all = 1;
    for (Index j = 0; j < check.size; ++j) all &= marks[j];
    if (all == 0) Kokkos::atomic_min(first_fault, item);
  }
};

struct CopyOrder {
  IndexLists<const Index> orders;
  Index item;
  Index* target;
  KOKKOS_FUNCTION void operator()(Index j) const { target[j] = orders(item, j); }
};

inline std::string order_name(Index item) { return "echelonize_in_orders, order " + std::to_string(item); }

/// Fences.
template <class Space>
void require_permutations(Context<Space>& context, IndexLists<const Index> orders, Index count, Index size) {
  const Scratch<Index, Space> first_fault(context, std::span<const Index>(&count, 1));
  const Scratch<std::uint8_t, Space> seen(context, count * size);
  for_each_index(context, "bitloom::batch::check_orders", count, size,
                 CheckOrder{orders, size, seen.data(), first_fault.data()});
  Index item = 0;
  first_fault.download(&item);
  if (item == count) return;
  const Answers<Index, Space> order(context, size);
  for_each_index(context, "bitloom::batch::check_orders", size, 1, CopyOrder{orders, item, order.data()});
  require_permutation(order_name(item).c_str(), order.to_vector(), size);
}

}  // namespace detail

/// out[k] = the reduced row echelon form of the matrix whose column j is column orders(k, j) of `a`. `ranks` and
/// `pivots` are as for echelonize on a batch, so column orders(k, pivots(k, i)) of `a` is the i-th independent one.
/// An order that is not a permutation throws ArgumentError; checking that fences, before the work is enqueued.
template <class Space>
void echelonize_in_orders(Context<Space>& context, Input<Space> a,
                          const detail::ListPerItem<const Index, Space>& orders, detail::BatchOutput<Space> out,
                          const detail::PerItem<Index, Space>& ranks,
                          const detail::ListPerItem<Index, Space>& pivots = {}) {
  constexpr const char* call = "echelonize_in_orders";
  detail::require_lists(call, "orders", orders, out.count(), a.cols());
  detail::require_batch_output(call, out, out.count(), a.rows(), a.cols(), a);
  const detail::BatchProblem problem = detail::echelon_problem(call, out, ranks, pivots);
  detail::require_permutations(context, detail::lists_of(orders), out.count(), a.cols());
  // The spare rows keep a vector that starts in the last column inside the work space.
  const detail::ScratchMatrix<Space> columns(context, a.cols() + detail::widest_words, a.rows());
  detail::run_transpose(context, a, columns.row_range(0, a.cols()));
  const detail::OrderedCopies copies{detail::Stack::of(columns.view()), detail::lists_of(orders), problem.a};
  detail::reduce_batch(context, problem, &copies);
}

/// Item k is echelon_form(permute_columns(a, orders[k])).
template <MatrixLike A>
BatchEchelonForm<SpaceOf<A>> echelon_form_in_orders(const A& a, const std::vector<std::vector<Index>>& orders) {
  using Space = SpaceOf<A>;
  const Index count = std::ssize(orders);
  std::vector<Index> all;
  for (Index item = 0; item < count; ++item) {
    if (std::ssize(orders[item]) != a.cols()) {
      detail::require_permutation(detail::order_name(item).c_str(), orders[item], a.cols());
    }
    all.insert(all.end(), orders[item].begin(), orders[item].end());
  }
  Context<Space> context;
  const detail::Scratch<Index, Space> resident(context, all);
  const Kokkos::View<const Index**, Kokkos::LayoutRight, typename Space::memory_space> table(resident.data(), count,
                                                                                             a.cols());
  return detail::with_pivots(context, MatrixBatch<Space>(context, count, a.rows(), a.cols()),
                             [&](const auto&... out) { echelonize_in_orders(context, a, table, out...); });
}

}  // namespace bitloom::inline BITLOOM_ISA
