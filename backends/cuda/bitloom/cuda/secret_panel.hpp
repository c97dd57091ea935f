// ReduceSecretPanel from sm_80, for up to 2048 rows: a block for each matrix, with the rows in its threads' registers.
// Every thread takes part in every step, and a pivot reaches them through warp reductions, never through its address.
#pragma once

#include <bitloom/cuda/launch.hpp>
#include <bitloom/cuda/mma_product.hpp>
#include <bitloom/kernels/elementwise.hpp>
#include <bitloom/kernels/secret_operations.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::cuda {
namespace secret_panel {

inline constexpr int warps = 8;
inline constexpr int threads = warps * warp_size;
inline constexpr int rows_per_thread = 8;

#if BITLOOM_HAS_MMA
/// A row with a one in the column, or zeros and the number `none`.
struct Offer {
  static constexpr Half none = 0x7fffffff;

  Half row;
  Word bits;

  __device__ void take_if(Word mask, Half other_row, Word other_bits) {
    row = choose(static_cast<Half>(mask), other_row, row);
    bits = choose(mask, other_bits, bits);
  }

  __device__ Offer first_in_warp() const {
    const Half first = __reduce_min_sync(whole_warp, row);
    const Word mine = bits & mask_if_zero(Word{first ^ row});
    return {first, __reduce_or_sync(whole_warp, static_cast<Half>(mine)) |
                       Word{__reduce_or_sync(whole_warp, static_cast<Half>(mine >> 32))} << 32};
  }
};

__device__ inline void reduce_item(const SecretPanel& panel, Index item) {
  // Two sets, so that a step needs only one barrier.
  __shared__ Offer offers[2][warps];
  __shared__ Word own_rows[2];
  __shared__ Half sources[word_bits];
  const auto thread = static_cast<int>(threadIdx.x);
  const auto rows = static_cast<int>(panel.entries.rows);
  Word bits[rows_per_thread];
#pragma unroll
  for (int i = 0; i < rows_per_thread; ++i) {
    bits[i] = i * threads + thread < rows ? *panel.entries.row(item, i * threads + thread) : 0;
  }

  Half missing = 0;
  for (auto c = static_cast<int>(panel.first); c < panel.end; ++c) {
    Word has_one[rows_per_thread];
    Offer offer{Offer::none, 0};
#pragma unroll
    for (int i = rows_per_thread - 1; i >= 0; --i) {
      const int row = i * threads + thread;
      has_one[i] = mask_of_low_bit(bits[i] >> c % 64);
      if (row == c) own_rows[c % 2] = bits[i];
      offer.take_if(row >= c ? has_one[i] : 0, row, bits[i]);
    }
    offer = offer.first_in_warp();
    if (thread % warp_size == 0) offers[c % 2][thread / warp_size] = offer;
    __syncthreads();
    offer = offers[c % 2][thread % warps].first_in_warp();
    missing |= offer.row;
    if (thread == 0) sources[c % 64] = offer.row;
    const Word own = own_rows[c % 2];
    const Word pivot = own ^ (offer.bits & ~mask_of_low_bit(own >> c % 64));
#pragma unroll
    for (int i = 0; i < rows_per_thread; ++i) {
      bits[i] = i * threads + thread == c ? pivot : bits[i] ^ (has_one[i] & (pivot ^ bit_of(c)));
    }
  }
  __syncthreads();

  if (thread == 0) panel.failed[item] |= mask_of_low_bit(Word{missing >> 30});
#pragma unroll
  for (int i = 0; i < rows_per_thread; ++i) {
    if (i * threads + thread >= rows) continue;
    store_masked(*panel.entries.row(item, i * threads + thread), bits[i], low_bits(panel.entries.cols));
  }
  const int word = thread % warp_size;
  for (Index c = panel.corner + thread / warp_size; c < panel.end && word < words_for(rows); c += warps) {
    Word marks = 0;
    if (c >= panel.first) {
      const Half source = sources[c % 64];
      marks = IdentityWord{}(c, word) | (bit_of(source) & mask_if_zero(Word{source / 64 ^ word}));
    }
    panel.selectors.row(item, c - panel.corner)[word] = marks;
  }
}
#endif

/// A template only so that a header may define it.
template <class = void>
__global__ void __launch_bounds__(BITLOOM_HAS_MMA ? threads : 1) reduce([[maybe_unused]] SecretPanel panel) {
#if BITLOOM_HAS_MMA
  reduce_item(panel, blockIdx.x);
#endif
}

}  // namespace secret_panel

inline bool try_reduce_secret_panel(const Context<Device>& context, const SecretPanel& panel) {
  using secret_panel::threads;
  if (panel.entries.rows > Index{threads} * secret_panel::rows_per_thread ||
      !has_body(context, secret_panel::reduce<>)) {
    return false;
  }
  launch(context, secret_panel::reduce<>, {panel.entries.count, threads}, panel);
  return true;
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::cuda
