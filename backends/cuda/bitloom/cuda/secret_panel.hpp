// ReduceSecretPanel from sm_80, for up to 2048 rows: a block for each matrix. A warp holds four columns in registers,
// 64 rows a lane, and a pivot row reaches it as the parity of each column under the selector, never through its
// address.
#pragma once

#include <bitloom/cuda/launch.hpp>
#include <bitloom/cuda/mma_product.hpp>
#include <bitloom/kernels/secret_operations.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::cuda {
namespace secret_panel {

inline constexpr int warps = 16;
inline constexpr int threads = warps * warp_size;
inline constexpr int columns_per_warp = word_bits / warps;
inline constexpr int most_rows = warp_size * word_bits;

#if BITLOOM_HAS_MMA
/// The extra word spreads a warp's accesses to different columns over the banks.
using Columns = Word[word_bits][warp_size + 1];

/// Transposes the two squares of 32 x 32 bits that the halves of a warp's words form.
__device__ inline Word transpose_in_warp(Word bits, int lane) {
#pragma unroll
  for (int gap = warp_size / 2; gap > 0; gap /= 2) {
    const Word other = __shfl_xor_sync(whole_warp, bits, gap);
    const Word lower = lower_halves(gap);
    bits = (lane & gap) == 0 ? choose(lower, bits, other << gap) : choose(lower, other >> gap, bits);
  }
  return bits;
}

/// As a mask. A step is bound by its integer instructions, and this takes the fewest.
__device__ inline Word spread_bit(Half bits, int place) {
  const auto mask = static_cast<Half>(static_cast<int>(bits << (31 - place)) >> 31);
  return Word{mask} << 32 | mask;
}

__device__ inline Half& half_of(Columns& columns, int column, int half) {
  return reinterpret_cast<Half*>(columns[column])[half];
}

__device__ inline void load_columns(const Stack& entries, Index item, Columns& columns) {
  const int lane = static_cast<int>(threadIdx.x) % warp_size;
#pragma unroll
  for (int pass = 0; pass < most_rows / threads; ++pass) {
    const int row = pass * threads + static_cast<int>(threadIdx.x);
    const Word turned = transpose_in_warp(row < entries.rows ? *entries.row(item, row) : 0, lane);
    half_of(columns, lane, row / warp_size) = static_cast<Half>(turned);
    half_of(columns, lane + warp_size, row / warp_size) = static_cast<Half>(turned >> 32);
  }
}

__device__ inline void store_columns(const Stack& entries, Index item, Columns& columns) {
  const int lane = static_cast<int>(threadIdx.x) % warp_size;
#pragma unroll
  for (int pass = 0; pass < most_rows / threads; ++pass) {
    const int row = pass * threads + static_cast<int>(threadIdx.x);
    const Word upper = half_of(columns, lane + warp_size, row / warp_size);
    const Word bits = transpose_in_warp(half_of(columns, lane, row / warp_size) | upper << 32, lane);
    if (row < entries.rows) store_masked(*entries.row(item, row), bits, low_bits(entries.cols));
  }
}

__device__ inline void reduce_item(const SecretPanel& panel, Index item) {
  __shared__ Columns columns;
  __shared__ Columns selectors;
  const int warp = static_cast<int>(threadIdx.x) / warp_size;
  const int lane = static_cast<int>(threadIdx.x) % warp_size;
  const auto first = static_cast<int>(panel.first - panel.corner);
  const auto end = static_cast<int>(panel.end - panel.corner);
  const auto corner_lane = static_cast<int>(panel.corner / word_bits);
  load_columns(panel.entries, item, columns);
  __syncthreads();
  Word own[columns_per_warp];
#pragma unroll
  for (int i = 0; i < columns_per_warp; ++i) own[i] = columns[warp * columns_per_warp + i][lane];

  Word missing = 0;
  Word diagonal = lane == corner_lane ? bit_of(first) : 0;
  const Word lower_rows = lane > corner_lane ? all_ones : 0;
  for (int owner = 0; owner < warps; ++owner) {
#pragma unroll
    for (int place = 0; place < columns_per_warp; ++place) {
      const int c = owner * columns_per_warp + place;
      if (c < first || c >= end) continue;
      if (warp == owner) {
        const Word ones = own[place] & (lower_rows | (0 - diagonal));
        const Half lanes = __ballot_sync(whole_warp, ones != 0);
        missing |= mask_if_zero(Word{lanes});
        selectors[c][lane] = diagonal | (lowest_bit(ones) & spread_bit(lowest_bit(lanes), lane));
        columns[c][lane] = own[place] & ~diagonal;
      }
      __syncthreads();
      const Word selector = selectors[c][lane];
      const Word rows = columns[c][lane];
      // A byte for each column, of which the lowest bit counts.
      Half pivot = 0;
#pragma unroll
      for (int i = 0; i < columns_per_warp; ++i) {
        const Word picked = own[i] & selector;
        pivot += __popc(static_cast<Half>(picked ^ picked >> 32)) << 8 * i;
      }
      pivot = __reduce_xor_sync(whole_warp, pivot);
#pragma unroll
      for (int i = 0; i < columns_per_warp; ++i) {
        const Word reached = i == place && warp == owner ? diagonal : diagonal | rows;
        own[i] = (own[i] & ~diagonal) ^ (reached & spread_bit(pivot, 8 * i));
      }
      diagonal <<= 1;
    }
  }
  __syncthreads();

  if (lane == 0) atomicOr(reinterpret_cast<unsigned long long*>(panel.failed + item), missing);
#pragma unroll
  for (int i = 0; i < columns_per_warp; ++i) {
    const int c = warp * columns_per_warp + i;
    columns[c][lane] = own[i];
    if (c < end && lane < panel.selectors.row_words()) {
      panel.selectors.row(item, c)[lane] = c < first ? 0 : selectors[c][lane];
    }
  }
  __syncthreads();
  store_columns(panel.entries, item, columns);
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
  if (panel.entries.rows > secret_panel::most_rows || !has_body(context, secret_panel::reduce<>)) return false;
  launch(context, "bitloom::secret_panel", secret_panel::reduce<>, {panel.entries.count, secret_panel::threads}, panel);
  return true;
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::cuda
