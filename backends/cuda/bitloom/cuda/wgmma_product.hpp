// The product by one-bit wgmma, on Hopper. One block stays on each multiprocessor. Its three warpgroups each sum 64
// rows of a 192 x 256 tile, and its first thread also has the copy engine keep a ring of stages full. The tile is as
// large as the registers allow, because L2 cannot feed a smaller one; that leaves none for a warp that only copies.
#pragma once

#include <algorithm>
#include <cuda.h>
#include <string>

#include <bitloom/cuda/launch.hpp>
#include <bitloom/cuda/product.hpp>

#ifdef __CUDA_ARCH_FEAT_SM90_ALL
#define BITLOOM_HAS_WGMMA 1
#else
#define BITLOOM_HAS_WGMMA 0
#endif

namespace bitloom::inline BITLOOM_ISA::detail::cuda {
namespace wgmma {

inline constexpr int group_threads = 128;
inline constexpr int group_rows = 64;
inline constexpr int groups = 3;
inline constexpr int threads = groups * group_threads;
inline constexpr int tile_rows = groups * group_rows;
inline constexpr int step_words = 16;
inline constexpr int stages = 4;

inline constexpr int row_bytes = step_words * sizeof(Word);
inline constexpr int stage_bytes = (tile_rows + tile_cols) * row_bytes;
/// The swizzle repeats every 8 rows, and a stage must start where it does.
inline constexpr int swizzle_bytes = 8 * row_bytes;
inline constexpr int shared_bytes = swizzle_bytes + stages * (stage_bytes + 2 * sizeof(Word));

/// Tells the copy engine how to cut `matrix` into boxes of one step. It reads zeros outside.
inline CUtensorMap describe_boxes(In matrix, int box_rows) {
  const cuuint64_t sizes[] = {static_cast<cuuint64_t>(matrix.row_words()), static_cast<cuuint64_t>(matrix.rows())};
  const cuuint64_t stride_bytes = matrix.stride() * sizeof(Word);
  const cuuint32_t box[] = {step_words, static_cast<cuuint32_t>(box_rows)};
  const cuuint32_t every_element[] = {1, 1};
  CUtensorMap map;
  const CUresult status = cuTensorMapEncodeTiled(
      &map, CU_TENSOR_MAP_DATA_TYPE_UINT64, 2, const_cast<Word*>(matrix.data()), sizes, &stride_bytes, box,
      every_element, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B, CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
      CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  if (status != CUDA_SUCCESS) {
    throw Error("CUDA could not describe a " + shape_text(matrix.rows(), matrix.cols()) +
                " matrix to the copy engine: driver error " + std::to_string(status));
  }
  return map;
}

#if BITLOOM_HAS_WGMMA
/// A position in the ring. Each stage has a barrier that says it is full, and one that says it has been used.
class Ring {
 public:
  __device__ explicit Ring(const void* memory)
      : base_((shared_address(memory) + swizzle_bytes - 1) / swizzle_bytes * swizzle_bytes) {}

  __device__ void initialise() const {
    for (Half stage = 0; stage < stages; ++stage) {
      asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;" ::"r"(full(stage)));
      asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(used(stage)), "n"(threads / warp_size));
    }
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
  }

  __device__ Half left() const { return base_ + turn_ % stages * stage_bytes; }
  __device__ Half right() const { return left() + tile_rows * row_bytes; }
  __device__ void advance() { ++turn_; }

  __device__ void fill(const CUtensorMap& a, const CUtensorMap& packed, Job job, int step) const {
    wait(used(turn_), (turn_ / stages + 1) % 2);
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(full(turn_)), "n"(stage_bytes)
                 : "memory");
    copy_box(left(), a, job.first_row, step);
    copy_box(right(), packed, job.first_col, step);
  }

  __device__ void wait_until_full() const { wait(full(turn_), turn_ / stages % 2); }

  __device__ void release_previous() const {
    if (threadIdx.x % warp_size != 0) return;
    asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(used(turn_ - 1)) : "memory");
  }

 private:
  __device__ Half full(Half turn) const { return base_ + stages * stage_bytes + turn % stages * 16; }
  __device__ Half used(Half turn) const { return full(turn) + 8; }

  __device__ static void wait(Half barrier, Half parity) {
    Half done = 0;
    do {
      asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"
                   : "=r"(done)
                   : "r"(barrier), "r"(parity)
                   : "memory");
    } while (done == 0);
  }

  __device__ void copy_box(Half target, const CUtensorMap& source, int first_row, int step) const {
    asm volatile(
        "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%2, %3}], [%4];" ::"r"(
            target),
        "l"(&source), "r"(step * step_words), "r"(first_row), "r"(full(turn_))
        : "memory");
  }

  Half base_;
  Half turn_ = 0;
};

/// Describes swizzled rows of 128 bytes in shared memory to the tensor cores.
__device__ inline Word describe_operand(Half address) {
  constexpr Word swizzle_128 = Word{1} << 62;
  return (address & 0x3ffff) / 16 | Word{1} << 16 | Word{swizzle_bytes / 16} << 32 | swizzle_128;
}

// clang-format off
#define BITLOOM_4_COUNTS(i) "+r"(counts[i]), "+r"(counts[(i) + 1]), "+r"(counts[(i) + 2]), "+r"(counts[(i) + 3])
#define BITLOOM_16_COUNTS(i) BITLOOM_4_COUNTS(i), BITLOOM_4_COUNTS((i) + 4), BITLOOM_4_COUNTS((i) + 8), BITLOOM_4_COUNTS((i) + 12)
#define BITLOOM_64_COUNTS(i) BITLOOM_16_COUNTS(i), BITLOOM_16_COUNTS((i) + 16), BITLOOM_16_COUNTS((i) + 32), BITLOOM_16_COUNTS((i) + 48)

/// Starts counts = left right, or counts += left right, over 256 bits of the inner dimension.
__device__ __forceinline__ void start_counting(Half (&counts)[128], Word left, Word right, bool add) {
  asm volatile(
      "{ .reg .pred add; setp.ne.u32 add, %130, 0;"
      "wgmma.mma_async.sync.aligned.m64n256k256.s32.b1.b1.and.popc {"
      "%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,%16,%17,%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,"
      "%30,%31,%32,%33,%34,%35,%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,%46,%47,%48,%49,%50,%51,%52,%53,%54,%55,%56,%57,"
      "%58,%59,%60,%61,%62,%63,%64,%65,%66,%67,%68,%69,%70,%71,%72,%73,%74,%75,%76,%77,%78,%79,%80,%81,%82,%83,%84,%85,"
      "%86,%87,%88,%89,%90,%91,%92,%93,%94,%95,%96,%97,%98,%99,%100,%101,%102,%103,%104,%105,%106,%107,%108,%109,%110,"
      "%111,%112,%113,%114,%115,%116,%117,%118,%119,%120,%121,%122,%123,%124,%125,%126,%127}, %128, %129, add; }"
      : BITLOOM_64_COUNTS(0), BITLOOM_64_COUNTS(64)
      : "l"(left), "l"(right), "r"(add ? 1 : 0));
}

/// Naming the counts keeps the compiler from reading them before the wait.
__device__ __forceinline__ void finish_counting(Half (&counts)[128]) {
  asm volatile("wgmma.wait_group.sync.aligned 0;" : BITLOOM_64_COUNTS(0), BITLOOM_64_COUNTS(64) : : "memory");
}
// clang-format on

#undef BITLOOM_4_COUNTS
#undef BITLOOM_16_COUNTS
#undef BITLOOM_64_COUNTS

/// Walks through the block's jobs ahead of the summing. Only the first thread does anything.
class Fetcher {
 public:
  __device__ Fetcher(Ring ring, const CUtensorMap& a, const CUtensorMap& packed, const Jobs& jobs)
      : ring_(ring), a_(a), packed_(packed), jobs_(jobs), job_(jobs[static_cast<int>(index_)]) {}

  __device__ void fetch_step() {
    if (threadIdx.x == 0 && index_ < jobs_.count) {
      ring_.fill(a_, packed_, job_, job_.first_step);
      ring_.advance();
      if (++job_.first_step == job_.end_step) {
        index_ += gridDim.x;
        job_ = jobs_[static_cast<int>(index_)];
      }
    }
    __syncwarp();
  }

 private:
  Ring ring_;
  const CUtensorMap& a_;
  const CUtensorMap& packed_;
  const Jobs& jobs_;
  Index index_ = blockIdx.x;
  Job job_;
};

__device__ __forceinline__ void sum_jobs(Ring ring, Fetcher fetcher, Out c, Update update, const Jobs& jobs) {
  // The shuffle shows the compiler that a warp agrees on this.
  const int group = __shfl_sync(whole_warp, static_cast<int>(threadIdx.x) / group_threads, 0);
  for (int ahead = 0; ahead < stages - 1; ++ahead) fetcher.fetch_step();
  const int thread = static_cast<int>(threadIdx.x) % group_threads;
  const int row = group * group_rows + thread / warp_size * 16 + thread % warp_size / 4;
  Half counts[128] = {};
  for (unsigned index = blockIdx.x; index < static_cast<unsigned>(jobs.count); index += gridDim.x) {
    const Job job = jobs[static_cast<int>(index)];
    for (int step = job.first_step; step < job.end_step; ++step, ring.advance()) {
      const Word left = describe_operand(ring.left() + group * group_rows * row_bytes);
      const Word right = describe_operand(ring.right());
      ring.wait_until_full();
      asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
      for (int offset = 0; offset < row_bytes / 16; offset += 2) {
        start_counting(counts, left + offset, right + offset, offset > 0 || step > job.first_step);
      }
      asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 1;" ::: "memory");
      if (step > job.first_step) ring.release_previous();
      fetcher.fetch_step();
    }
    finish_counting(counts);
    ring.release_previous();
#pragma unroll
    for (int lower = 0; lower < 2; ++lower) {
      using Bits = unsigned long long;  // what atomicXor takes
      const Bits bits = low_bits_of(counts, lower) | Bits{low_bits_of(counts + 64, lower)} << 32;
      deliver(c, job.first_row + row + 8 * lower, job.first_col / word_bits + thread % 4, bits, update);
    }
  }
}
#endif

/// A template only so that a header may define it.
template <class = void>
__global__ void __launch_bounds__(BITLOOM_HAS_WGMMA ? threads : 1, 1)
    multiply([[maybe_unused]] const __grid_constant__ CUtensorMap a,
             [[maybe_unused]] const __grid_constant__ CUtensorMap packed, [[maybe_unused]] Out c,
             [[maybe_unused]] Update update, [[maybe_unused]] Jobs jobs) {
#if BITLOOM_HAS_WGMMA
  extern __shared__ uint4 wgmma_memory[];
  const Ring ring(wgmma_memory);
  if (threadIdx.x == 0) ring.initialise();
  __syncthreads();
  sum_jobs(ring, Fetcher(ring, a, packed, jobs), c, update, jobs);
#endif
}

}  // namespace wgmma

struct WgmmaProduct {
  static constexpr int tile_rows = wgmma::tile_rows;
  static constexpr int step_bits = wgmma::step_words * word_bits;

  static bool available(const Context<Device>& context) { return has_body(context, wgmma::multiply<>); }

  static void multiply(const Context<Device>& context, In a, In packed, Out c, Update update, const Jobs& jobs) {
    const Grid grid{std::min(jobs.count, multiprocessors(context)), wgmma::threads, wgmma::shared_bytes};
    launch(context, "bitloom::multiply::wgmma", wgmma::multiply<>, grid, wgmma::describe_boxes(a, tile_rows),
           wgmma::describe_boxes(packed, tile_cols), c, update, jobs);
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::cuda
