// Asks each compiler, in its own words, to write a loop out.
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
