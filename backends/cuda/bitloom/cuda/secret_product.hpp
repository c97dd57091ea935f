// SecretMultiply on the tensor cores, whose time does not depend on the entries.
#pragma once

#include <algorithm>

#include <bitloom/core/stack.hpp>
#include <bitloom/cuda/mma_product.hpp>
#include <bitloom/cuda/product.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::cuda {

struct StackedWord {
  Stack source;
  __host__ __device__ Word operator()(Index row, Index word) const {
    return source.row(row / source.rows, row % source.rows)[word];
  }
};

/// One launch packs every b, and one makes every product. Returns false if one item's factors are too large for that.
inline bool try_multiply_stacks(Context<Device>& context, const Stack& a, const Stack& b, const Stack& c,
                                Update update) {
  const Index packed_rows = round_up(b.cols, tile_cols);
  const Index packed_cols = round_up(b.rows, transpose_tile_bits);
  constexpr Index most_items = 65535;
  const bool aligned = starts_on_pairs(a.view<Device>(0)) && a.item_words % 2 == 0;
  const Index work_bits = (packed_rows + (aligned ? 0 : a.rows)) * packed_cols;
  const Index group = std::min(most_items, packing_bits / work_bits);
  if (group == 0 || !MmaProduct::available(context)) return false;
  for (Index first = 0; first < c.count; first += group) {
    const Index count = std::min(group, c.count - first);
    const ScratchMatrix<Device> packed(context, count * packed_rows, packed_cols);
    transpose_into(context, b.view<Device>(first), StorePacked{packed.view(), packed_rows}, count, b.item_words);

    const ScratchMatrix<Device> copy(context, aligned ? 0 : count * a.rows, round_up(a.cols, 2 * word_bits));
    Stack left = a.items(first, count);
    if (!aligned) {
      assign_words(context, "bitloom::multiply::align", copy.col_range(0, a.cols), StackedWord{left});
      left = {copy.data(), a.rows, a.cols, copy.stride(), count, a.rows * copy.stride()};
    }
    MmaProduct::multiply(context, left.view<Device>(0), packed.row_range(0, packed_rows), c.view<Device>(first), update,
                         plan_jobs<MmaProduct>(1, a.rows, a.cols, b.cols),
                         {count, left.item_words, packed_rows * packed.stride(), c.item_words});
  }
  return true;
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::cuda
