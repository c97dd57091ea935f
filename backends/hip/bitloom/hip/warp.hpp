// Votes and shuffles among 32 adjacent threads: a warp on NVIDIA, and a wavefront or half of one on AMD.
#pragma once

#include <bitloom/hip/launch.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::hip {

inline constexpr int warp_size = 32;
inline constexpr Half whole_warp = ~Half{0};

#ifdef KOKKOS_ENABLE_HIP

__device__ inline Half ballot(bool vote) { return static_cast<Half>(__ballot(vote) >> (__lane_id() & warp_size)); }
__device__ inline Half from_lane(Half value, int lane) { return __shfl(value, lane, warp_size); }
__device__ inline int from_earlier_lane(int value, int distance) { return __shfl_up(value, distance, warp_size); }
__device__ inline void wait_for_warp() { __builtin_amdgcn_wave_barrier(); }

#else

__device__ inline Half ballot(bool vote) { return __ballot_sync(whole_warp, vote); }
__device__ inline Half from_lane(Half value, int lane) { return __shfl_sync(whole_warp, value, lane); }
__device__ inline int from_earlier_lane(int value, int distance) { return __shfl_up_sync(whole_warp, value, distance); }
__device__ inline void wait_for_warp() { __syncwarp(); }

#endif

}  // namespace bitloom::inline BITLOOM_ISA::detail::hip
