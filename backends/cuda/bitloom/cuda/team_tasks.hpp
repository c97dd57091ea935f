// A thread block for each task, with all of the task's memory in shared memory.
#pragma once

#include <bitloom/cuda/launch.hpp>
#include <bitloom/kernels/team_tasks.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::cuda {

/// Tasks are also compiled for the host, which never runs them with this team.
struct BlockTeam {
  static constexpr bool alone = false;
  static constexpr int most_warps = 8;

  int* warp_totals;

  template <class Body>
  KOKKOS_FORCEINLINE_FUNCTION void for_each([[maybe_unused]] int count, [[maybe_unused]] const Body& body) const {
#ifdef __CUDA_ARCH__
#pragma unroll 1
    for (int i = threadIdx.x; i < count; i += blockDim.x) body(i);
    __syncthreads();
#endif
  }

  template <class Body>
  KOKKOS_FORCEINLINE_FUNCTION int sum([[maybe_unused]] int count, [[maybe_unused]] const Body& body) const {
    int total = 0;
#ifdef __CUDA_ARCH__
    for_each(count, [&](int i) { total += body(i); });
#if __CUDA_ARCH__ >= 800
    total = __reduce_add_sync(whole_warp, total);
#else
    for (int gap = 1; gap < warp_size; gap *= 2) total += __shfl_xor_sync(whole_warp, total, gap);
#endif
    if (blockDim.x == warp_size) return total;
    if (threadIdx.x % warp_size == 0) warp_totals[threadIdx.x / warp_size] = total;
    __syncthreads();
    // The next sum passes the barrier in its for_each before it overwrites these.
    total = 0;
#pragma unroll 1
    for (unsigned warp = 0; warp < blockDim.x / warp_size; ++warp) total += warp_totals[warp];
#endif
    return total;
  }

  KOKKOS_FORCEINLINE_FUNCTION static Limb add([[maybe_unused]] Limb& target, Limb value) {
#ifdef __CUDA_ARCH__
    value = atomicAdd(&target, value);
#endif
    return value;
  }

  KOKKOS_FORCEINLINE_FUNCTION static Limb set_bits([[maybe_unused]] Limb& target, Limb bits) {
#ifdef __CUDA_ARCH__
    bits = atomicOr(&target, bits);
#endif
    return bits;
  }
};

template <class Task>
__global__ void __launch_bounds__(BlockTeam::most_warps* warp_size, 2) run_block_task(const Task task) {
  extern __shared__ Limb task_memory[];
  task(BlockTeam{reinterpret_cast<int*>(task_memory)}, task_memory + BlockTeam::most_warps, blockIdx.x);
}

template <class Task>
bool try_run_team_tasks(const Context<Device>& context, const TeamTasks& tasks, const Task& task) {
  const std::size_t bytes = (BlockTeam::most_warps + tasks.limbs) * sizeof(Limb);
  if (bytes > properties(context).sharedMemPerBlockOptin) return false;
  launch(context, "bitloom::team_tasks", run_block_task<Task>,
         {tasks.count, tasks.team_size(), static_cast<int>(bytes)}, task);
  return true;
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::cuda
