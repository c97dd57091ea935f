// The Method of Four Russians on a GPU, in 48 KiB of shared memory and with no use of the wavefront's width.
//
// A block keeps 1024 x 1024 bits of c in its registers. For every eight rows of b it tabulates their 256 sums, and each
// row of c takes one. Eight adjacent threads read the 128 bytes of a sum, so no index causes a bank conflict.
#pragma once

#include <algorithm>
#include <cstdint>

#include <bitloom/hip/deliver.hpp>
#include <bitloom/kernels/elementwise.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::hip {

class TableBlock {
  static constexpr int lanes = 8;
  static constexpr int own_rows = 16;

 public:
  static constexpr int threads = 512;
  static constexpr int tile_rows = threads / lanes * own_rows;
  static constexpr int tile_words = 2 * lanes;

  struct alignas(16) Pair {
    Word lower;
    Word upper;

    __device__ void operator^=(Pair other) {
      lower ^= other.lower;
      upper ^= other.upper;
    }
  };

  struct Shared {
    Pair sums[256][lanes];
    /// What one word of the inner dimension covers: its rows of b, and its eight bytes in each row of a.
    Pair rows[word_bits][lanes];
    alignas(16) std::uint16_t bytes[8][tile_rows / 2];
  };

  __device__ TableBlock(In a, In b, Index tile, Shared& shared)
      : a_(a),
        b_(b),
        shared_(shared),
        top_(tile % ceil_div(a.rows(), tile_rows) * tile_rows),
        word_(tile / ceil_div(a.rows(), tile_rows) * tile_words + 2 * lane()) {}

  /// For the words of the inner dimension from `first` up to `end`.
  __device__ void run(Index first, Index end, Out c, Update update) {
    Pair totals[own_rows] = {};
    Share next = fetch(first);
    for (Index k = first; k < end; ++k) {
      stage(next);
      if (k + 1 < end) next = fetch(k + 1);
      __syncthreads();
#pragma unroll 1
      for (int step = 0; step < 8; ++step) {
        if (group() < 16) tabulate(step);
        __syncthreads();
        if (top_ + own_rows * group() < a_.rows()) look_up(step, totals);
        __syncthreads();
      }
    }
#pragma unroll
    for (int i = 0; i < own_rows; ++i) {
      deliver<unsigned long long>(c, top_ + own_rows * group() + i, word_, totals[i].lower, update);
      deliver<unsigned long long>(c, top_ + own_rows * group() + i, word_ + 1, totals[i].upper, update);
    }
  }

 private:
  /// What a thread brings from global memory: a word from each of two rows of a, and two from a row of b.
  struct Share {
    Pair of_a;
    Pair of_b;
  };

  __device__ static int thread() { return static_cast<int>(threadIdx.x); }
  __device__ static int lane() { return thread() % lanes; }
  __device__ static int group() { return thread() / lanes; }

  /// Rows past the end of b count as zero, which also cancels the stray bits past the end of a's rows.
  __device__ Share fetch(Index k) const {
    const auto word_of = [](In matrix, Index row, Index word) {
      return row < matrix.rows() && word < matrix.row_words() ? matrix.row(row)[word] : 0;
    };
    const Index row = top_ + 2 * thread();
    return {{word_of(a_, row, k), word_of(a_, row + 1, k)},
            {word_of(b_, k * word_bits + group(), word_), word_of(b_, k * word_bits + group(), word_ + 1)}};
  }

  __device__ void stage(const Share& share) const {
    shared_.rows[group()][lane()] = share.of_b;
#pragma unroll
    for (int step = 0; step < 8; ++step) {
      shared_.bytes[step][thread()] = (share.of_a.lower >> 8 * step & 0xff) | (share.of_a.upper >> 8 * step & 0xff)
                                                                                  << 8;
    }
  }

  /// Sixteen groups make sixteen sums each, in the order of a Gray code. More groups would read the rows more often.
  __device__ void tabulate(int step) const {
    Pair sum{};
    Pair rows[4];
#pragma unroll
    for (int bit = 0; bit < 4; ++bit) {
      rows[bit] = shared_.rows[8 * step + bit][lane()];
      if ((group() >> bit & 1) != 0) sum ^= shared_.rows[8 * step + 4 + bit][lane()];
    }
#pragma unroll
    for (int i = 0; i < 16; ++i) {
      if (i > 0) sum ^= rows[(i % 2 == 0) + (i % 4 == 0) + (i % 8 == 0)];
      shared_.sums[16 * group() + (i ^ i >> 1)][lane()] = sum;
    }
  }

  __device__ void look_up(int step, Pair (&totals)[own_rows]) const {
    const Pair indices = reinterpret_cast<const Pair*>(shared_.bytes[step])[group()];
#pragma unroll
    for (int i = 0; i < own_rows; ++i) {
      totals[i] ^=
          shared_.sums[static_cast<Half>((i < 8 ? indices.lower : indices.upper) >> 8 * (i % 8)) & 0xff][lane()];
    }
  }

  In a_;
  In b_;
  Shared& shared_;
  Index top_;
  Index word_;
};

template <class Block>
__global__ void __launch_bounds__(Block::threads, 1)
    multiply_tiles(In a, In b, Out c, Index share_words, Update update) {
  __shared__ typename Block::Shared shared;
  const Index first = blockIdx.y * share_words;
  Block(a, b, blockIdx.x, shared).run(first, smaller(first + share_words, a.row_words()), c, update);
}

/// Where there are too few tiles to fill the GPU, the inner dimension is shared out too.
inline void multiply_by_tables(Context<Device>& context, In a, In b, Out c, Update update) {
  const Index tiles = ceil_div(c.rows(), TableBlock::tile_rows) * ceil_div(c.row_words(), TableBlock::tile_words);
  const Index share_words = ceil_div(a.row_words(), std::max<Index>(1, multiprocessors(context) / tiles));
  const Index shares = ceil_div(a.row_words(), share_words);
  if (shares > 1 && update == Update::assign) clear(context, c);
  launch(context, "bitloom::multiply::four_russians", multiply_tiles<TableBlock>,
         {tiles, TableBlock::threads, 0, false, shares}, a, b, c, share_words, shares > 1 ? Update::add : update);
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::hip
