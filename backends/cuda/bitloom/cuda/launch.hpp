// Native launches on a Context's stream. Kokkos offers neither large shared memory nor cooperative grids.
#pragma once

#include <cstdint>
#include <cuda_runtime.h>
#include <string>

#include <bitloom/core/context.hpp>
#include <bitloom/core/view.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::cuda {

using Device = Kokkos::Cuda;
using In = ConstMatrixView<Device>;
using Out = MatrixView<Device>;

/// What a register holds. A Word is two of these, the lower first.
using Half = std::uint32_t;

inline constexpr int warp_size = 32;
inline constexpr Half whole_warp = ~Half{0};

inline void check(cudaError_t status, const char* action) {
  if (status != cudaSuccess) throw Error(std::string("CUDA could not ") + action + ": " + cudaGetErrorString(status));
}

inline int multiprocessors(const Context<Device>& context) {
  return context.space().cuda_device_prop().multiProcessorCount;
}

struct Grid {
  Index blocks;
  int threads;
  int shared_bytes = 0;
  /// All the blocks run at once, and may wait for each other.
  bool cooperative = false;
  /// Copies of the grid, told apart by blockIdx.y.
  Index items = 1;
};

template <class... Parameters, class... Arguments>
void launch(const Context<Device>& context, void (*kernel)(Parameters...), Grid grid, const Arguments&... arguments) {
  check(cudaSetDevice(context.space().cuda_device()), "select the device");
  if (grid.shared_bytes > 0) {
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, grid.shared_bytes),
          "reserve shared memory");
  }
  cudaLaunchAttribute cooperative{};
  cooperative.id = cudaLaunchAttributeCooperative;
  cooperative.val.cooperative = grid.cooperative ? 1 : 0;
  cudaLaunchConfig_t config{};
  config.gridDim = dim3(static_cast<unsigned>(grid.blocks), static_cast<unsigned>(grid.items));
  config.blockDim = dim3(static_cast<unsigned>(grid.threads));
  config.dynamicSmemBytes = static_cast<std::size_t>(grid.shared_bytes);
  config.stream = context.space().cuda_stream();
  config.attrs = &cooperative;
  config.numAttrs = 1;
  check(cudaLaunchKernelEx(&config, kernel, arguments...), "launch a kernel");
}

/// A kernel compiled for a target without its instructions is empty, and says so by a launch bound of one thread.
template <class... Parameters>
bool has_body(const Context<Device>& context, void (*kernel)(Parameters...)) {
  check(cudaSetDevice(context.space().cuda_device()), "select the device");
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, kernel), "find a kernel for this GPU");
  return attributes.maxThreadsPerBlock > 1;
}

/// This block's matrix, in a batch whose matrices start every `item_words`.
template <class View>
__device__ View own_item(View first, Index item_words) {
  return {Unchecked{}, first.data() + blockIdx.y * item_words, first.rows(), first.cols(), first.stride()};
}

__device__ inline Half shared_address(const void* pointer) {
  return static_cast<Half>(__cvta_generic_to_shared(pointer));
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::cuda
