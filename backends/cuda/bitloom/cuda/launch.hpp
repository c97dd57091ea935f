// What the NVIDIA kernels add to the launches that all GPUs share.
#pragma once

#include <bitloom/hip/launch.hpp>
#include <bitloom/hip/warp.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::cuda {

using namespace hip;

/// A kernel compiled for a target without its instructions is empty, and says so by a launch bound of one thread.
template <class... Parameters>
bool has_body(const Context<Device>& context, void (*kernel)(Parameters...)) {
  select_device(context);
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, kernel), "find a kernel that was built for it");
  return attributes.maxThreadsPerBlock > 1;
}

__device__ inline Half shared_address(const void* pointer) {
  return static_cast<Half>(__cvta_generic_to_shared(pointer));
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::cuda
