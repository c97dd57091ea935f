// Asks each compiler, in its own words, to write a loop out or to keep a call.
#pragma once

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define BITLOOM_ON_DEVICE
#endif

#define BITLOOM_PRAGMA(text) _Pragma(#text)

#if defined(BITLOOM_ON_DEVICE) || defined(__clang__)
#define BITLOOM_UNROLL_BY(count) BITLOOM_PRAGMA(unroll count)
#define BITLOOM_UNROLL _Pragma("unroll")
#else
#ifdef __NVCC__
// nvcc warns that it does not know this pragma, and passes it on to the host compiler, which does.
#define BITLOOM_UNROLL_BY(count) \
  _Pragma("nv_diag_suppress 1675") BITLOOM_PRAGMA(GCC unroll count) _Pragma("nv_diag_default 1675")
#else
#define BITLOOM_UNROLL_BY(count) BITLOOM_PRAGMA(GCC unroll count)
#endif
#define BITLOOM_UNROLL BITLOOM_UNROLL_BY(32)
#endif

#define BITLOOM_NEVER_INLINE __attribute__((noinline)) inline
// A device passes arrays to a function through its slow local memory, where a host has its stack in the cache.
#ifdef BITLOOM_ON_DEVICE
#define BITLOOM_CALL_ON_HOST __attribute__((always_inline)) inline
#else
#define BITLOOM_CALL_ON_HOST BITLOOM_NEVER_INLINE
#endif
