// Spreads a serial product core over the host's threads, under Strassen-Winograd.
#pragma once

#include <algorithm>
#include <cmath>

#include <bitloom/core/launch.hpp>
#include <bitloom/core/scratch.hpp>
#include <bitloom/kernels/strassen.hpp>
#include <bitloom/simd/serial.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::simd {

struct TaskShape {
  Index rows;
  Index cols;
};

/// Cuts an `m` x `n` product into tasks that share nothing: one for each worker, or more where they stay large.
template <class Core>
TaskShape task_shape(Index m, Index n, int workers) {
  if (workers == 1) return {m, n};
  const Index tasks = workers * std::clamp<Index>(m * n / (2 * Core::efficient_task * workers), 1, 4);
  TaskShape best{m, n};
  double least_cost = 0;
  for (Index across = 1; across <= tasks; ++across) {
    const TaskShape shape{round_up(ceil_div(m, tasks / across), Core::row_unit),
                          round_up(ceil_div(n, across), Core::col_unit)};
    // Preparing a costs about as much as 128 more columns, and preparing b as much as 128 times `tallness` more rows.
    const double cost = static_cast<double>(shape.rows + 128 * Core::tallness) * static_cast<double>(shape.cols + 128);
    if (across == 1 || cost < least_cost) {
      best = shape;
      least_cost = cost;
    }
  }
  return best;
}

/// Below 4096 the additions cost more than they save, and each half must hold an efficient task for every worker.
template <class Core>
Index strassen_cutoff(int workers) {
  return std::max<Index>(4096, 2 * std::lround(std::sqrt(Core::efficient_task * workers)));
}

template <class Core, class Space>
void multiply_on_threads(Context<Space>& context, Input<Space> a, Input<Space> b, Output<Space> c, Update update) {
  const auto workers_for_product = [&](Index m, Index k, Index n) {
    const double steps = static_cast<double>(m) * static_cast<double>(std::max(k, line_bits / 2)) *
                         static_cast<double>(std::max(n, line_bits / 2)) / Core::products_per_step;
    return workers_for(context, static_cast<Index>(std::min(steps, 1e15)));
  };
  const Index work_words = round_up(Core::work_words(a.rows(), a.cols(), b.cols()), line_words);
  const int most_workers = workers_for_product(a.rows(), a.cols(), b.cols());
  const Scratch<Word, Space> work(context, work_words * most_workers);

  const auto cubic = [&](Input<Space> left, Input<Space> right, Output<Space> out, Update how) {
    const int workers = workers_for_product(left.rows(), left.cols(), right.cols());
    const TaskShape shape = task_shape<Core>(out.rows(), out.cols(), workers);
    const Index down = ceil_div(out.rows(), shape.rows);
    const Index tasks = down * ceil_div(out.cols(), shape.cols);
    run_tasks(context, "bitloom::multiply::simd", tasks, workers, [&](Index task, int worker) {
      const Index i = task % down * shape.rows;
      const Index j = task / down * shape.cols;
      const Index rows = std::min(shape.rows, out.rows() - i);
      const Index cols = std::min(shape.cols, out.cols() - j);
      Core::multiply(serial_view(left.row_range(i, rows)), serial_view(right.col_range(j, cols)),
                     serial_view(out.block(i, j, rows, cols)), how, work.data() + worker * work_words);
    });
  };
  Strassen(context, strassen_cutoff<Core>(most_workers), cubic).multiply(a, b, c, update);
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::simd
