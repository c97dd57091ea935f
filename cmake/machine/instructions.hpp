// The instructions that our own programs look for before they start.
#pragma once

// EACH(the compiler's macro, the name for __builtin_cpu_supports). VAES, which older Clangs cannot ask about, comes in
// every processor with VPCLMULQDQ.
// clang-format off
#define BITLOOM_INSTRUCTIONS(EACH) \
  EACH(__SSE4_2__, "sse4.2") EACH(__POPCNT__, "popcnt") EACH(__AES__, "aes") EACH(__PCLMUL__, "pclmul") \
  EACH(__AVX__, "avx") EACH(__AVX2__, "avx2") EACH(__BMI2__, "bmi2") EACH(__FMA__, "fma") \
  EACH(__AVX512F__, "avx512f") EACH(__AVX512BW__, "avx512bw") EACH(__AVX512DQ__, "avx512dq") \
  EACH(__AVX512VL__, "avx512vl") EACH(__AVX512VBMI__, "avx512vbmi") EACH(__AVX512VBMI2__, "avx512vbmi2") \
  EACH(__AVX512IFMA__, "avx512ifma") EACH(__AVX512VPOPCNTDQ__, "avx512vpopcntdq") EACH(__GFNI__, "gfni") \
  EACH(__VPCLMULQDQ__, "vpclmulqdq")
// clang-format on

namespace machine {

/// Whether the program was compiled with each of those or, on AArch64, with AES and PMULL.
extern const bool needed[];

}  // namespace machine
