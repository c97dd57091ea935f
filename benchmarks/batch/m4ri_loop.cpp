#include "m4ri_loop.hpp"

#include <algorithm>
#include <m4ri/m4ri.h>
#include <memory>
#include <vector>

namespace bench {
namespace {

using Item = std::unique_ptr<mzd_t, decltype(&mzd_free)>;

std::vector<Item> items_of(const StackedWords& stack) {
  std::vector<Item> items;
  for (const std::uint64_t* row = stack.words; std::ssize(items) < stack.count;) {
    const Item& item =
        items.emplace_back(mzd_init(static_cast<rci_t>(stack.rows), static_cast<rci_t>(stack.cols)), mzd_free);
    for (rci_t i = 0; i < item->nrows; ++i, row += stack.stride) std::copy_n(row, item->width, mzd_row(item.get(), i));
  }
  return items;
}

void run(M4riRoutine routine, const mzd_t* a, mzd_t* out) {
  if (routine == M4riRoutine::inverse) mzd_inv_m4ri(out, a, 0);
  if (routine == M4riRoutine::square) mzd_mul_m4rm(out, a, a, 0);
  if (routine == M4riRoutine::echelon) mzd_echelonize_m4ri(mzd_copy(out, a), 1, 0);
  if (routine == M4riRoutine::naive_echelon) mzd_echelonize_naive(mzd_copy(out, a), 1);
}

}  // namespace

bool time_m4ri_loop(benchmark::State& state, M4riRoutine routine, StackedWords inputs, StackedWords expected) {
  const std::vector<Item> given = items_of(inputs);
  const std::vector<Item> results = items_of(inputs);
  for ([[maybe_unused]] auto iteration : state) {
    for (std::size_t k = 0; k < given.size(); ++k) run(routine, given[k].get(), results[k].get());
  }
  state.SetItemsProcessed(state.iterations() * inputs.count);
  const auto same = [](const Item& a, const Item& b) { return mzd_equal(a.get(), b.get()) != 0; };
  return std::ranges::equal(results, items_of(expected), same);
}

}  // namespace bench
