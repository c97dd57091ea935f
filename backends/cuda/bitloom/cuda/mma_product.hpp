// The product by one-bit mma.sync, from sm_80. Eight warps each sum 32 x 128 entries of a 128 x 256 tile.
#pragma once

#include <bitloom/cuda/launch.hpp>
#include <bitloom/cuda/product.hpp>

// From sm_100 the compiler emulates the one-bit instruction by a long routine.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800 && __CUDA_ARCH__ < 1000
#define BITLOOM_HAS_MMA 1
#else
#define BITLOOM_HAS_MMA 0
#endif

namespace bitloom::inline BITLOOM_ISA::detail::cuda {
namespace mma {

inline constexpr int threads = 256;
inline constexpr int tile_rows = 128;
inline constexpr int step_words = 8;
inline constexpr int stages = 3;

/// One step of the inner dimension. Each row is four pieces of 16 bytes.
struct Stage {
  uint4 left[tile_rows][4];
  uint4 right[tile_cols][4];
};

/// A batch of products: how many, and the words from one to the next in each matrix.
struct Items {
  Index count = 1;
  Index a_words = 0;
  Index packed_words = 0;
  Index c_words = 0;
};

#if BITLOOM_HAS_MMA
/// Starts to copy one step of `rows` rows, with zeros for what lies outside `source`.
template <int rows>
__device__ __forceinline__ void fetch(uint4 (&target)[rows][4], In source, Index first_row, int step) {
  const int piece = static_cast<int>(threadIdx.x) % 4;
  const Index word = Index{step} * step_words + Index{2} * piece;
  const Index words = smaller(2, source.row_words() - word);
#pragma unroll
  for (int first = 0; first < rows; first += threads / 4) {
    const int row = first + static_cast<int>(threadIdx.x) / 4;
    const bool present = words > 0 && first_row + row < source.rows();
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared_address(&target[row][piece])),
                 "l"(present ? source.row(first_row + row) + word : source.data()),
                 "r"(present ? 8 * static_cast<int>(words) : 0)
                 : "memory");
  }
}

__device__ __forceinline__ void count_tile(Half* counts, uint2 upper, uint2 lower, uint2 right) {
  asm("mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.and.popc {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+r"(counts[0]), "+r"(counts[1]), "+r"(counts[2]), "+r"(counts[3])
      : "r"(upper.x), "r"(lower.x), "r"(upper.y), "r"(lower.y), "r"(right.x), "r"(right.y));
}

/// The order within a step is free so long as both factors agree, so each lane takes 16 adjacent bytes.
__device__ __forceinline__ void count_step(Half (&counts)[2][64], const Stage& stage, int row, int col, int piece) {
  uint4 left[4];
#pragma unroll
  for (int i = 0; i < 4; ++i) left[i] = stage.left[row + 8 * i][piece];
#pragma unroll
  for (int j = 0; j < 16; ++j) {
    const uint4 right = stage.right[col + 8 * j][piece];
#pragma unroll
    for (int i = 0; i < 4; i += 2) {
      Half* tile = &counts[i / 2][4 * j];
      count_tile(tile, {left[i].x, left[i].y}, {left[i + 1].x, left[i + 1].y}, {right.x, right.y});
      count_tile(tile, {left[i].z, left[i].w}, {left[i + 1].z, left[i + 1].w}, {right.z, right.w});
    }
  }
}

__device__ __forceinline__ void run_job(In a, In packed, Out c, Update update, Job job) {
  extern __shared__ uint4 mma_memory[];
  auto* ring = reinterpret_cast<Stage*>(mma_memory);
  const auto fetch_step = [&](int step) {
    if (step < job.end_step) {
      fetch(ring[step % stages].left, a, job.first_row, step);
      fetch(ring[step % stages].right, packed, job.first_col, step);
    }
    asm volatile("cp.async.commit_group;" ::: "memory");
  };
  const int warp = static_cast<int>(threadIdx.x) / warp_size;
  const int group = static_cast<int>(threadIdx.x) % warp_size / 4;
  const int piece = static_cast<int>(threadIdx.x) % 4;
  const int row = warp / 2 * 32 + group;

  Half counts[2][64] = {};
  for (int ahead = 0; ahead < stages - 1; ++ahead) fetch_step(job.first_step + ahead);
  for (int step = job.first_step; step < job.end_step; ++step) {
    asm volatile("cp.async.wait_group %0;" ::"n"(stages - 2) : "memory");
    __syncthreads();
    fetch_step(step + stages - 1);
    count_step(counts, ring[step % stages], row, warp % 2 * 128 + group, piece);
  }
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    deliver(c, job.first_row + row + 8 * i, job.first_col / 32 + 2 * piece + warp % 2,
            low_bits_of(counts[i / 2], i % 2), update);
  }
}
#endif

/// A template only so that a header may define it.
template <class = void>
__global__ void __launch_bounds__(BITLOOM_HAS_MMA ? threads : 1)
    multiply([[maybe_unused]] In a, [[maybe_unused]] In packed, [[maybe_unused]] Out c, [[maybe_unused]] Update update,
             [[maybe_unused]] Jobs jobs, [[maybe_unused]] Items items) {
#if BITLOOM_HAS_MMA
  run_job(own_item(a, items.a_words), own_item(packed, items.packed_words), own_item(c, items.c_words), update,
          jobs[static_cast<int>(blockIdx.x)]);
#endif
}

}  // namespace mma

struct MmaProduct {
  static constexpr int tile_rows = mma::tile_rows;
  static constexpr int step_bits = mma::step_words * word_bits;

  static bool available(const Context<Device>& context) { return has_body(context, mma::multiply<>); }

  static void multiply(const Context<Device>& context, In a, In packed, Out c, Update update, const Jobs& jobs,
                       const mma::Items& items = {}) {
    launch(context, "bitloom::multiply::mma", mma::multiply<>,
           {jobs.count, mma::threads, mma::stages * sizeof(mma::Stage), false, items.count}, a, packed, c, update, jobs,
           items);
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::cuda
