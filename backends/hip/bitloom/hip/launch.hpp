// Native launches on a Context's stream, through HIP or CUDA. Kokkos offers neither large shared memory nor cooperative
// grids.
#pragma once

#include <cstdint>
#include <string>

#include <bitloom/core/context.hpp>
#include <bitloom/core/quad.hpp>
#include <bitloom/core/view.hpp>

// The two runtimes have the same calls under different prefixes.
#ifdef KOKKOS_ENABLE_HIP
#include <hip/hip_runtime.h>
#define BITLOOM_RUNTIME(name) hip##name
#else
#include <cuda_runtime.h>
#define BITLOOM_RUNTIME(name) cuda##name
#endif

namespace bitloom::inline BITLOOM_ISA::detail::hip {

#ifdef KOKKOS_ENABLE_HIP
using Device = Kokkos::HIP;
#else
using Device = Kokkos::Cuda;
#endif
using In = ConstMatrixView<Device>;
using Out = MatrixView<Device>;

inline void check(BITLOOM_RUNTIME(Error_t) status, const char* action) {
  if (status == BITLOOM_RUNTIME(Success)) return;
  throw Error(std::string("the GPU could not ") + action + ": " + BITLOOM_RUNTIME(GetErrorString)(status));
}

inline const auto& properties(const Context<Device>& context) {
  return context.space().BITLOOM_RUNTIME(_device_prop)();
}
inline int multiprocessors(const Context<Device>& context) { return properties(context).multiProcessorCount; }

inline void select_device(const Context<Device>& context) {
  check(BITLOOM_RUNTIME(SetDevice)(context.space().BITLOOM_RUNTIME(_device)()), "be selected");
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

/// Shows a launch to Kokkos Tools as one of Kokkos's own.
class Announcement {
 public:
  Announcement(const Device& space, const char* label) {
    if (heard_) Kokkos::Profiling::beginParallelFor(label, Kokkos::Tools::Experimental::device_id(space), &id_);
  }
  Announcement(const Announcement&) = delete;
  Announcement& operator=(const Announcement&) = delete;
  ~Announcement() {
    if (heard_) Kokkos::Profiling::endParallelFor(id_);
  }

 private:
  bool heard_ = Kokkos::Profiling::profileLibraryLoaded();
  std::uint64_t id_ = 0;
};

template <class... Parameters>
void launch(const Context<Device>& context, const char* label, void (*kernel)(Parameters...), Grid grid,
            const std::type_identity_t<Parameters>&... arguments) {
  const Announcement announcement(context.space(), label);
  const void* const function = reinterpret_cast<const void*>(kernel);
  select_device(context);
  if (grid.shared_bytes > 0) {
    check(BITLOOM_RUNTIME(FuncSetAttribute)(function, BITLOOM_RUNTIME(FuncAttributeMaxDynamicSharedMemorySize),
                                            grid.shared_bytes),
          "reserve shared memory");
  }
  void* addresses[] = {const_cast<Parameters*>(&arguments)...};
  const dim3 blocks(static_cast<unsigned>(grid.blocks), static_cast<unsigned>(grid.items));
  const dim3 threads(static_cast<unsigned>(grid.threads));
  const auto stream = context.space().BITLOOM_RUNTIME(_stream)();
  check(grid.cooperative
            ? BITLOOM_RUNTIME(LaunchCooperativeKernel)(function, blocks, threads, addresses, grid.shared_bytes, stream)
            : BITLOOM_RUNTIME(LaunchKernel)(function, blocks, threads, addresses, grid.shared_bytes, stream),
        "launch a kernel");
}

/// This block's matrix, in a batch whose matrices start every `item_words`.
template <class View>
__device__ View own_item(View first, Index item_words) {
  return {Unchecked{}, first.data() + blockIdx.y * item_words, first.rows(), first.cols(), first.stride()};
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::hip
