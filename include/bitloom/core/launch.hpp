// Loops over a Context's instance. Bodies are named functors: under nvcc the host calls a KOKKOS_LAMBDA
// through a pointer, which would stop it from being inlined and vectorised.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <limits>

#include <bitloom/core/context.hpp>
#include <bitloom/core/unroll.hpp>
#include <bitloom/core/word.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

template <class Space>
using Range = Kokkos::RangePolicy<Space, Kokkos::IndexType<Index>>;

/// The threads of this instance. In Kokkos 4, `space.concurrency()` is static and answers for the default one.
template <class Space>
int threads_of(const Space& space) {
  if constexpr (requires { space.concurrency(space); }) {
    return space.concurrency(space);
  } else {
    return space.concurrency();
  }
}

/// The host threads worth waking for a job of about `cost` word operations. Waking them takes microseconds.
template <class Space>
int workers_for(const Context<Space>& context, Index cost) {
  constexpr Index cost_per_worker = Index{1} << 14;
  if (cost < 4 * cost_per_worker) return 1;
  return static_cast<int>(std::min<Index>(threads_of(context.space()), cost / cost_per_worker));
}

/// Refers to any task, so that Kokkos's loop and the task's body are each compiled once.
class TaskRef {
 public:
  template <class Task>
  TaskRef(const Task& task)
      : task_(&task),
        call_([](const void* self, Index index, int worker) { (*static_cast<const Task*>(self))(index, worker); }) {}

  void operator()(Index index, int worker) const { call_(task_, index, worker); }

 private:
  const void* task_;
  void (*call_)(const void*, Index, int);
};

/// Calls task(index, worker) for each index below `tasks`, on host threads that take the next index as they
/// come free. One worker is the calling thread, with no Kokkos launch.
template <class Space>
BITLOOM_NEVER_INLINE void run_tasks(const Context<Space>& context, const char* label, Index tasks, int workers,
                                    TaskRef task) {
  static_assert(on_host<Space>);
  if (workers <= 1 || tasks <= 1) {
    for (Index index = 0; index < tasks; ++index) task(index, 0);
    return;
  }
  // Each worker starts at its own index, so that like loops give a core the same rows again.
  std::atomic<Index> next = workers;
  Kokkos::parallel_for(label, Range<Space>(context.space(), Index{0}, Index{workers}), [&](Index worker) {
    for (Index index = worker; index < tasks; index = next++) task(index, static_cast<int>(worker));
  });
}

/// Calls body(i) for each i below `count`. `cost` is the word operations of one call.
template <class Space, class Body>
void for_each_index(const Context<Space>& context, const char* label, Index count, Index cost, const Body& body) {
  if constexpr (on_host<Space>) {
    const int workers = workers_for(context, count * cost);
    const Index share = ceil_div(count, workers);
    run_tasks(context, label, workers, workers, [&](Index task, int /*worker*/) {
      for (Index i = task * share; i < std::min(count, (task + 1) * share); ++i) body(i);
    });
  } else if (count > 0) {
    Kokkos::parallel_for(label, Range<Space>(context.space(), 0, count), body);
  }
}

/// Turns a flat index into (row, word, mask) for a device.
template <class Body, class Counter>
struct WordAtIndex {
  Body body;
  Counter row_words;
  Word last_mask;

  template <class... Total>
  KOKKOS_FUNCTION void operator()(Index index, Total&... total) const {
    const Counter row = static_cast<Counter>(index) / row_words;
    const Counter word = static_cast<Counter>(index) - row * row_words;
    body(static_cast<Index>(row), static_cast<Index>(word), word + 1 == row_words ? last_mask : all_ones, total...);
  }
};

struct WordRectangle {
  Index first_row;
  Index end_row;
  Index first_word;
  Index end_word;
};

/// `body` is a copy, or stores through Word* could alias its sizes.
template <class Body>
void visit_words(const Body body, WordRectangle part, Index cols) {
  const Index whole_end = std::min(part.end_word, cols / word_bits);
  const Word last_mask = low_bits(cols % word_bits);
  if (part.end_word - part.first_word < 4) {
    // Starting a vector loop for each row would take longer than the row.
    constexpr Index cached_rows = 256;
    for (Index top = part.first_row; top < part.end_row; top += cached_rows) {
      const Index bottom = std::min(top + cached_rows, part.end_row);
      for (Index word = part.first_word; word < whole_end; ++word) {
        for (Index row = top; row < bottom; ++row) body(row, word, all_ones);
      }
      for (Index row = top; row < bottom && whole_end < part.end_word; ++row) body(row, whole_end, last_mask);
    }
    return;
  }
  for (Index row = part.first_row; row < part.end_row; ++row) {
// Clang finds the vectors by itself, and would warn about a body that has none.
#if defined(_OPENMP) && !defined(__clang__)
#pragma omp simd
#endif
    for (Index word = part.first_word; word < whole_end; ++word) body(row, word, all_ones);
    if (whole_end < part.end_word) body(row, whole_end, last_mask);
  }
}

/// Calls body(row, word, mask) for each word of a `rows` x `cols` matrix; `mask` marks the bits inside the matrix.
/// The calls must be independent of each other.
template <class Space, class Body>
void for_each_word(const Context<Space>& context, const char* label, Index rows, Index cols, const Body& body) {
  if (rows == 0 || cols == 0) return;
  const Index words = words_for(cols);
  [[maybe_unused]] const Word last_mask = low_bits(cols - (words - 1) * word_bits);
  if constexpr (on_host<Space>) {
    const int workers = workers_for(context, rows * words);
    const bool by_rows = workers == 1 || rows >= Index{8} * workers || rows > words;
    run_tasks(context, label, workers, workers, [&](Index task, int /*worker*/) {
      const Index length = by_rows ? rows : words;
      const Index first = task * length / workers;
      const Index end = (task + 1) * length / workers;
      visit_words(body, by_rows ? WordRectangle{first, end, 0, words} : WordRectangle{0, rows, first, end}, cols);
    });
  } else if (rows * words <= std::numeric_limits<std::uint32_t>::max()) {
    // A 64-bit division for each word would take as long as moving it.
    const WordAtIndex<Body, std::uint32_t> flat{body, static_cast<std::uint32_t>(words), last_mask};
    for_each_index(context, label, rows * words, 1, flat);
  } else {
    for_each_index(context, label, rows * words, 1, WordAtIndex<Body, Index>{body, words, last_mask});
  }
}

/// The total that body(row, word, mask, total) adds up over each word of a `rows` x `cols` matrix. Fences.
template <class Space, class Body>
Index sum_over_words(const Context<Space>& context, const char* label, Index rows, Index cols, const Body& body) {
  if (rows == 0 || cols == 0) return 0;
  const Index words = words_for(cols);
  const Word last_mask = low_bits(cols - (words - 1) * word_bits);
  if constexpr (on_host<Space>) {
    std::atomic<Index> total = 0;
    const int workers = workers_for(context, rows * words);
    const Index share = ceil_div(rows, workers);
    run_tasks(context, label, workers, workers, [&](Index task, int /*worker*/) {
      Index part = 0;
      for (Index row = task * share; row < std::min(rows, (task + 1) * share); ++row) {
        for (Index word = 0; word + 1 < words; ++word) body(row, word, all_ones, part);
        body(row, words - 1, last_mask, part);
      }
      total += part;
    });
    return total;
  } else {
    Index total = 0;
    Kokkos::parallel_reduce(label, Range<Space>(context.space(), 0, rows * words),
                            WordAtIndex<Body, Index>{body, words, last_mask}, Kokkos::Sum<Index>(total));
    return total;
  }
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
