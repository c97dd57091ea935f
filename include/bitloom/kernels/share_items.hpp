// Deals the items of a batch out to the host's threads.
#pragma once

#include <algorithm>
#include <functional>

#include <bitloom/core/launch.hpp>
#include <bitloom/core/scratch.hpp>
#include <bitloom/core/vector.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Calls body(first, end, work) for runs of `count` items on the host's threads. An item costs about `cost` word
/// operations, and each thread has `work_words` of its own.
template <class Space, class Run>
void share_items(Context<Space>& context, const char* label, Index count, Index cost, Index work_words,
                 const Run& body) {
  // Behind a pointer, a large body is compiled once and not into each of run_tasks' loops. A reference needs no heap.
  const std::function<void(Index, Index, Word*)> run = std::cref(body);
  const auto workers = static_cast<int>(std::min<Index>(count, workers_for(context, count * cost)));
  const Index own_words = round_up(work_words, 2 * Index{widest_words});
  const Scratch<Word, Space> work(context, workers * own_words);
  const Index length = ceil_div(count, Index{8} * workers);
  run_tasks(context, label, ceil_div(count, length), workers, [&](Index task, int worker) {
    run(task * length, std::min(count, (task + 1) * length), work.data() + worker * own_words);
  });
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
