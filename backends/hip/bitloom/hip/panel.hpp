// ReducePanel in one launch, with no word from the host.
//
// Each block owns a run of rows. In a round the blocks flag their rows that could give a pivot; every block then
// eliminates the same first few flagged rows, which is quicker than one block telling the others; and each applies the
// result to its own rows. A dense panel takes one round, and any further round finds at least one pivot.
#pragma once

#include <bitloom/core/scratch.hpp>
#include <bitloom/hip/warp.hpp>
#include <bitloom/kernels/elementwise.hpp>
#include <bitloom/kernels/operations.hpp>

#ifdef KOKKOS_ENABLE_HIP
#include <hip/hip_cooperative_groups.h>
#else
#include <cooperative_groups.h>
#endif

namespace bitloom::inline BITLOOM_ISA::detail::hip {

class PanelBlock {
  static constexpr int width = panel_width<Device>;
  static constexpr int words = width / word_bits;

 public:
  /// One for each candidate. With 32 to spare, random rows need a second round once in 2^32.
  static constexpr int threads = width + warp_size;
  static constexpr int warps = threads / warp_size;

  struct Shared {
    /// The 16 sums of every four `rows`. The sums of one word fill all the banks, so look-ups never collide.
    Word sums[width / 4][words][16];
    Word rows[width][words];
    Index candidates[threads];
    /// The 32 columns being eliminated, for each candidate; and the bit among them where it became a pivot.
    Half columns[threads];
    Half pivot_bits[threads];
    Half chosen[warps];
    int flagged[warps];
    /// The columns without a pivot.
    Half open[2 * words];
  };

  /// `flags` has a bit for each row.
  __device__ PanelBlock(const Panel<Device>& panel, Half* flags, Index rows_per_block, Shared& shared)
      : panel_(panel),
        flags_(flags),
        shared_(shared),
        first_row_(blockIdx.x * rows_per_block),
        end_row_(smaller(first_row_ + rows_per_block, panel.entries.rows())) {}

  __device__ void run() {
    const auto grid = cooperative_groups::this_grid();
    if (thread() < 2 * words) shared_.open[thread()] = low_bits(panel_.entries.cols() - Index{32} * thread());
    __syncthreads();
    update_own_rows<false>();
    for (Index next_row = 0;;) {
      grid.sync();
      const int count = list_candidates(next_row);
      if (count == 0) return;
      const Index source = thread() < count ? shared_.candidates[thread()] : no_pivot;
      next_row = shared_.candidates[count - 1] + 1;
      Row candidate = source == no_pivot ? Row{} : load(source);
      grid.sync();

      const int pivot_col = eliminate(candidate);
      if (pivot_col != no_pivot && source >= first_row_ && source < end_row_) record_pivot(source, pivot_col);
      tabulate_transform(candidate, pivot_col);
      update_own_rows<true>();
      if (count < threads || !has_open_one({{all_ones, all_ones, all_ones, all_ones}})) return;
    }
  }

 private:
  struct Row {
    Word part[words];
  };

  __device__ static int thread() { return static_cast<int>(threadIdx.x); }
  __device__ static int lane() { return thread() % warp_size; }
  __device__ static int warp() { return thread() / warp_size; }
  __device__ Word inside(int word) const { return low_bits(panel_.entries.cols() - word * word_bits); }

  __device__ Row load(Index index) const {
    Row row;
#pragma unroll
    for (int w = 0; w < words; ++w) row.part[w] = inside(w) != 0 ? panel_.entries.row(index)[w] & inside(w) : 0;
    return row;
  }

  __device__ bool has_open_one(const Row& row) const {
    Word ones = 0;
#pragma unroll
    for (int w = 0; w < words; ++w) ones |= row.part[w] & (shared_.open[2 * w] | Word{shared_.open[2 * w + 1]} << 32);
    return ones != 0;
  }

  /// Panel::record_pivot, for threads that share words of `taken`.
  __device__ void record_pivot(Index row, int col) const {
    panel_.pivot_rows[col] = row;
    atomicOr(reinterpret_cast<Half*>(panel_.taken.data()) + row / 32, Half{1} << row % 32);
    panel_.entries.flip(row, col);
  }

  template <bool transform>
  __device__ void update_own_rows() const {
    for (Index index = first_row_ + thread(); index - lane() < end_row_; index += threads) {
      bool flagged = false;
      if (index < end_row_) {
        const bool taken = panel_.taken.get(0, index);
        Row row = load(index);
        if constexpr (transform) row = transformed(row, index);
        flagged = !taken && has_open_one(row);
      }
      const Half flags = ballot(flagged);
      if (lane() == 0) flags_[index / 32] = flags;
    }
  }

  __device__ Row transformed(const Row& row, Index index) const {
    Row sum{};
    if ((row.part[0] | row.part[1] | row.part[2] | row.part[3]) == 0) return sum;
#pragma unroll
    for (int half = 0; half < 2 * words; ++half) add_rows(sum, 32 * half, row.part[half / 2] >> half % 2 * 32);
#pragma unroll
    for (int w = 0; w < words; ++w) {
      if (inside(w) != 0) store_masked(panel_.entries.row(index)[w], sum.part[w], inside(w));
    }
    return sum;
  }

  /// Lists the first flagged rows, none of which is before `first_row`, and returns how many.
  __device__ int list_candidates(Index first_row) const {
    const Index halves = ceil_div(panel_.entries.rows(), 32);
    int listed = 0;
    for (Index first = first_row / 32; first < halves && listed < threads; first += threads) {
      Half flags = first + thread() < halves ? flags_[first + thread()] : 0;
      int up_to_here = __popc(flags);
      for (int distance = 1; distance < warp_size; distance *= 2) {
        const int before = from_earlier_lane(up_to_here, distance);
        if (lane() >= distance) up_to_here += before;
      }
      if (lane() == warp_size - 1) shared_.flagged[warp()] = up_to_here;
      __syncthreads();
      int slot = listed + up_to_here - __popc(flags);
      for (int other = 0; other < warps; ++other) {
        if (other < warp()) slot += shared_.flagged[other];
        listed += shared_.flagged[other];
      }
      for (; flags != 0 && slot < threads; flags &= flags - 1) {
        shared_.candidates[slot++] = (first + thread()) * 32 + __ffs(static_cast<int>(flags)) - 1;
      }
      __syncthreads();
    }
    return min(listed, threads);
  }

  /// Eliminates among the threads' candidates, 32 columns at a time. Returns the column of this one's pivot.
  __device__ int eliminate(Row& candidate) const {
    int pivot_col = no_pivot;
#pragma unroll
    for (int half = 0; half < 2 * words; ++half) {
      Word& word = candidate.part[half / 2];
      const int shift = half % 2 * 32;
      shared_.columns[thread()] = word >> shift;
      if (thread() < 32 * words) shared_.rows[thread() / words][thread() % words] = 0;
      const Half chosen = ballot(pivot_col != no_pivot);
      if (lane() == 0) shared_.chosen[warp()] = chosen;
      if (__syncthreads_or(pivot_col == no_pivot && (word >> shift & shared_.open[half]) != 0) == 0) continue;
      if (warp() == 0) eliminate_columns(shared_, half);
      __syncthreads();

      // The columns now say which of the pivot rows, as they were, make up each row.
      const Half columns = shared_.columns[thread()];
      const Word other_half = ~(Word{whole_warp} << shift);
      word &= other_half;
      if (shared_.pivot_bits[thread()] != 0) {
        const int bit = __ffs(static_cast<int>(shared_.pivot_bits[thread()])) - 1;
        pivot_col = 32 * half + bit;
        publish(candidate, bit);
        candidate = {};
      }
      tabulate(32);
      add_rows(candidate, 0, columns);
      word |= Word{columns} << shift;
    }
    return pivot_col;
  }

  /// One warp takes the rows in order, each with its first open column. That picks the same pivots as taking the
  /// columns in order, and needs no vote between one pivot and the next.
  __device__ __attribute__((noinline)) static void eliminate_columns(Shared& shared, int half) {
    Half columns[warps];
#pragma unroll
    for (int i = 0; i < warps; ++i) columns[i] = shared.columns[i * warp_size + lane()];
    Half open = shared.open[half];
#pragma unroll
    for (int i = 0; i < warps; ++i) {
      Half own_bit = 0;
      Half waiting = ballot((columns[i] & open) != 0) & ~shared.chosen[i];
      for (; waiting != 0 && open != 0; waiting &= waiting - 1) {
        const int source = __ffs(static_cast<int>(waiting)) - 1;
        const Half pivot = from_lane(columns[i], source);
        const Half bit = pivot & open & -(pivot & open);
        open ^= bit;
#pragma unroll
        for (Half& other : columns) other ^= (other & bit) != 0 ? pivot ^ bit : 0;
        if (lane() == source) {
          columns[i] = pivot;
          own_bit = bit;
        }
      }
      shared.pivot_bits[i * warp_size + lane()] = own_bit;
    }
#pragma unroll
    for (int i = 0; i < warps; ++i) shared.columns[i * warp_size + lane()] = columns[i];
    wait_for_warp();
    if (lane() == 0) shared.open[half] = open;
  }

  /// The transform is the identity, with each new pivot's row in the place of its column.
  __device__ void tabulate_transform(const Row& candidate, int pivot_col) const {
    for (int item = thread(); item < width * words; item += threads) {
      shared_.rows[item / words][item % words] = IdentityWord{}(item / words, item % words);
    }
    __syncthreads();
    if (pivot_col != no_pivot) publish(candidate, pivot_col);
    tabulate(width);
  }

  __device__ void publish(const Row& row, int position) const {
#pragma unroll
    for (int w = 0; w < words; ++w) shared_.rows[position][w] = row.part[w];
  }

  /// Makes the sums of the first `count` published rows, with a barrier on either side.
  __device__ void tabulate(int count) const {
    __syncthreads();
    for (int item = thread(); item < count / 4 * words * 16; item += threads) {
      const int table = item / (16 * words);
      const int word = item / 16 % words;
      Word sum = 0;
#pragma unroll
      for (int bit = 0; bit < 4; ++bit) sum ^= (item >> bit & 1) != 0 ? shared_.rows[4 * table + bit][word] : 0;
      shared_.sums[table][word][item % 16] = sum;
    }
    __syncthreads();
  }

  /// Adds those of the 32 tabulated rows from `first` that `selector` picks.
  __device__ void add_rows(Row& sum, int first, Half selector) const {
#pragma unroll
    for (int table = 0; table < 8; ++table) {
#pragma unroll
      for (int w = 0; w < words; ++w) sum.part[w] ^= shared_.sums[first / 4 + table][w][selector >> 4 * table & 15];
    }
  }

  const Panel<Device>& panel_;
  Half* flags_;
  Shared& shared_;
  Index first_row_;
  Index end_row_;
};

template <class Block>
__global__ void __launch_bounds__(Block::threads) reduce_panel(Panel<Device> panel, Half* flags, Index rows_per_block) {
  __shared__ typename Block::Shared shared;
  Block(panel, flags, rows_per_block, shared).run();
}

inline bool try_reduce_panel(Context<Device>& context, const Panel<Device>& panel) {
  if (properties(context).cooperativeLaunch == 0) return false;
  const Index rows = panel.entries.rows();
  // Whole words of `taken` belong to one block.
  const Index rows_per_block = round_up(ceil_div(rows, multiprocessors(context)), 3 * word_bits);
  const Scratch<Half, Device> flags(context, ceil_div(rows, 32));
  launch(context, "bitloom::panel", reduce_panel<PanelBlock>,
         {ceil_div(rows, rows_per_block), PanelBlock::threads, 0, true}, panel, flags.data(), rows_per_block);
  return true;
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::hip
