// What our own programs ask before they start Kokkos, which aborts without a GPU that it was built for.
#pragma once

#include <Kokkos_Core.hpp>
#include <string>

#include <bitloom/core/errors.hpp>

namespace machine {

[[noreturn]] inline void refuse_gpu(const std::string& built_for, const std::string& found) {
  throw bitloom::Error("this program was built for a GPU of type " + built_for + ", but " + found +
                       "\nhint: build it on this machine; the preset cpu needs no GPU");
}

/// It looks at the first device, and makes no context on it.
inline void require_gpu() {
#if defined(KOKKOS_ENABLE_CUDA)
  constexpr int targets[] = {__CUDA_ARCH_LIST__};
  const int built = targets[0] / 10;
  const bool exact = BITLOOM_SM90A && built == 90;
  const std::string built_for = "sm_" + std::to_string(built) + (exact ? "a" : "");
  cudaDeviceProp device{};
  if (const cudaError_t status = cudaGetDeviceProperties(&device, 0); status != cudaSuccess) {
    refuse_gpu(built_for, std::string("there is none to use: ") + cudaGetErrorString(status));
  }
  // The driver translates for a later GPU, but not from sm_90a.
  const int own = 10 * device.major + device.minor;
  if (own < built || (exact && own != built)) {
    refuse_gpu(built_for, std::string("this ") + device.name + " is sm_" + std::to_string(own));
  }
#elif defined(KOKKOS_ENABLE_HIP)
  hipDeviceProp_t device{};
  if (const hipError_t status = hipGetDeviceProperties(&device, 0); status != hipSuccess) {
    refuse_gpu(BITLOOM_GFX, std::string("there is none to use: ") + hipGetErrorString(status));
  }
  if (!std::string(device.gcnArchName).starts_with(BITLOOM_GFX)) {
    refuse_gpu(BITLOOM_GFX, std::string("this one is ") + device.gcnArchName);
  }
#endif
}

}  // namespace machine
