// Kokkos before 4.7.01 calls three CUDA functions by signatures that CUDA 13 removed.
// The build force-includes these overloads into Kokkos and into everything that uses it.
#pragma once

#if __has_include(<cuda_runtime.h>)
#include <cuda_runtime.h>

#if CUDART_VERSION >= 13000
inline cudaMemLocation bitloom_memory_location(int device) {
  cudaMemLocation location{};
  location.type = device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
  location.id = device;
  return location;
}

inline cudaError_t cudaMemAdvise(const void* memory, size_t bytes, cudaMemoryAdvise advice, int device) {
  return cudaMemAdvise(memory, bytes, advice, bitloom_memory_location(device));
}

inline cudaError_t cudaMemPrefetchAsync(const void* memory, size_t bytes, int device, cudaStream_t stream) {
  return cudaMemPrefetchAsync(memory, bytes, bitloom_memory_location(device), 0, stream);
}

inline cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                            size_t count) {
  return cudaGraphAddDependencies(graph, from, to, nullptr, count);
}
#endif
#endif
