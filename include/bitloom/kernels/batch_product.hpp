// The product of each pair of matrices of two batches.
#pragma once

#include <algorithm>

#include <bitloom/kernels/batch_operations.hpp>
#include <bitloom/kernels/engine.hpp>
#include <bitloom/kernels/share_items.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// The sum of the words column[k * stride] for which the `length` bits of `selectors` have a one at k.
KOKKOS_FORCEINLINE_FUNCTION Word sum_of_selected(const Word* selectors, int length, const Word* column, Index stride) {
  Word sum = 0;
  for (int first = 0; first < length; first += word_bits) {
    Word bits = selectors[first >> 6];
    const auto end = static_cast<int>(smaller(length, first + word_bits));
    BITLOOM_UNROLL_BY(8)
    for (int k = first; k < end; ++k, bits >>= 1) sum ^= column[k * stride] & (0 - (bits & 1));
  }
  return sum;
}

/// A word of the stacked products.
struct ProductWord {
  Stack a;
  Stack b;
  Stack c;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index item, Index row, Index word, Word mask) const {
    const Word sum = sum_of_selected(a.row(item, row), static_cast<int>(a.cols), b.row(item, 0) + word, b.stride);
    store_masked(c.row(item, row)[word], sum, mask);
  }
};

/// No shape is empty, and c overlaps neither factor.
template <class Space>
void multiply_items(Context<Space>& context, const Stack& a, const Stack& b, const Stack& c) {
  // Sizes in word products. The tuned kernels pack their factors, which the smallest items do not repay; the largest
  // are worth the whole space each.
  constexpr double largest_unpacked = on_host<Space> ? 0x1p9 : 0x1p16;
  constexpr double largest_shared = on_host<Space> ? 0x1p24 : 0x1p28;
  const double word_products = static_cast<double>(a.rows * c.row_words()) * static_cast<double>(a.cols);
  if (word_products > largest_shared) {
    for (Index item = 0; item < c.count; ++item) {
      run_multiply(context, a.view<Space>(item), b.view<Space>(item), c.view<Space>(item), Update::assign);
    }
  } else if constexpr (on_host<Space>) {
    const bool tiny = word_products <= largest_unpacked;
    state_of(context).record({"batch multiply", tiny ? "sums of rows" : SecretCore::name});
    share_items(context, "bitloom::batch::multiply", c.count, 64 + static_cast<Index>(word_products) / 16,
                SecretCore::work_words(a.rows, a.cols, b.cols), [&](Index first, Index end, Word* work) {
                  for (Index item = first; item < end; ++item) {
                    if (tiny) {
                      visit_words(WordOfItem<ProductWord>{{a, b, c}, item}, {0, c.rows, 0, c.row_words()}, c.cols);
                    } else {
                      SecretCore::multiply(a.view<Host>(item), b.view<Host>(item), c.view<Host>(item), Update::assign,
                                           work);
                    }
                  }
                });
  } else if (word_products > largest_unpacked) {
    dispatch<SecretMultiply>(Backends{}, context, a, b, c, Update::assign);
  } else {
    state_of(context).record({"batch multiply", "sums of rows"});
    OnDevice(context).each_word(c, ProductWord{a, b, c});
  }
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
