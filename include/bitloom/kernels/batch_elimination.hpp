// The portable kernel of ReduceBatch: a host thread, or a few device threads, for each item.
#pragma once

#include <algorithm>
#include <bit>
#include <string_view>

#include <bitloom/kernels/column_orders.hpp>
#include <bitloom/kernels/dispatch.hpp>
#include <bitloom/kernels/serial_elimination.hpp>
#include <bitloom/kernels/share_items.hpp>
#include <bitloom/kernels/team_elimination.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Whether an item fits a core's L2 cache, or a team's registers. Larger ones are worth the whole space each.
template <class Space>
bool are_small(const BatchProblem& problem) {
  const Index words = std::max<Index>(problem.words(), 1);
  if (on_host<Space>) return std::max<Index>(problem.a.rows, 1) <= (Index{1} << 15) / words;
  return words <= thread_words &&
         problem.a.rows <= Index{largest_team} * rows_per_thread(static_cast<Index>(std::bit_ceil<Word>(words)));
}

struct RowsInOrder {
  const OrderedCopies* copies;
  Index item;
  KOKKOS_FUNCTION void operator()(Word* matrix, Index stride, Word* work) const {
    copies->make_rows(item, matrix, stride, work);
  }
};

template <class Space>
struct Kernel<Portable, ReduceBatch, Space> {
  static constexpr std::string_view name = on_host<Space> ? "a thread for each item" : "rows in registers";

  static bool try_run(Context<Space>& context, const BatchProblem& problem, const OrderedCopies* copies) {
    if constexpr (on_host<Space>) {
      on_threads<0>(context, problem, copies);
    } else {
      if (copies != nullptr) {
        for_each_index(context, "bitloom::batch::order_columns", problem.a.count * copies->squares(), 1, *copies);
      }
      if (problem.words() == 2 && problem.a.row_words() == 1) {
        TeamElimination<Space, 2, 1>::run(context, problem);
      } else {
        on_teams<1>(context, problem);
      }
    }
    return true;
  }

 private:
  template <int strips>
  static void on_threads(Context<Space>& context, const BatchProblem& problem, const OrderedCopies* copies) {
    if constexpr (strips_for(strips + 1) != 0) {
      if (strips_for(problem.words()) != strips) return on_threads<strips + 1>(context, problem, copies);
    }
    const Index rows = problem.a.rows;
    const Index cost = 64 + rows * problem.words() * (4 + std::min(rows, problem.a.cols) / 8);
    share_items(context, "bitloom::batch::eliminate", problem.a.count, cost,
                SerialElimination<strips>::work_words(rows, problem.words()), [&](Index first, Index end, Word* work) {
                  SerialElimination<strips> elimination(problem, work);
                  for (Index item = first; item < end; ++item) {
                    if (copies != nullptr && strips == 0) {
                      elimination.run(item, RowsInOrder{copies, item});
                    } else {
                      if (copies != nullptr) copies->make_item(item);
                      elimination.run(item);
                    }
                  }
                });
  }

  template <int words>
  static void on_teams(Context<Space>& context, const BatchProblem& problem) {
    if constexpr (words < thread_words) {
      if (problem.words() > words) return on_teams<2 * words>(context, problem);
    }
    TeamElimination<Space, words>::run(context, problem);
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
