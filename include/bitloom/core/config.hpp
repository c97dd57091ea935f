// The version, and the name of the instruction set that this translation unit is compiled for.
#pragma once

#if defined(__GFNI__) && defined(__AVX512VBMI__) && defined(__AVX512BW__) && defined(__AVX512VL__)
#define BITLOOM_VECTORS avx512_gfni
#define BITLOOM_HAS_GFNI
#elif defined(__AVX512F__)
#define BITLOOM_VECTORS avx512
#elif defined(__AVX2__)
#define BITLOOM_VECTORS avx2
#elif defined(__AVX__)
#define BITLOOM_VECTORS avx
#elif defined(__ARM_NEON)
#define BITLOOM_VECTORS neon
#else
#define BITLOOM_VECTORS baseline
#endif

// On AArch64 one extension has both PMULL and AES.
#if defined(__aarch64__) && (defined(__ARM_FEATURE_AES) || defined(__ARM_FEATURE_CRYPTO))
#define BITLOOM_HAS_ARM_CRYPTO
#endif
#if defined(__PCLMUL__) || defined(BITLOOM_HAS_ARM_CRYPTO)
#define BITLOOM_HAS_CARRYLESS
#endif
#if defined(__AES__) || defined(BITLOOM_HAS_ARM_CRYPTO)
#define BITLOOM_HAS_AES
#endif

#if defined(__VPCLMULQDQ__) && defined(__PCLMUL__)
#define BITLOOM_CARRYLESS _vpclmul
#elif defined(BITLOOM_HAS_CARRYLESS)
#define BITLOOM_CARRYLESS _pclmul
#else
#define BITLOOM_CARRYLESS _plain
#endif

#if defined(__VAES__) && defined(__AES__) && defined(__AVX2__)
#define BITLOOM_AES _vaes
#elif defined(BITLOOM_HAS_AES)
#define BITLOOM_AES _aes
#else
#define BITLOOM_AES _sliced
#endif

#ifdef __AVX512IFMA__
#define BITLOOM_MULTIPLY _ifma
#else
#define BITLOOM_MULTIPLY _mul
#endif

#define BITLOOM_JOIN_TOKENS(first, second) first##second
#define BITLOOM_JOIN(first, second) BITLOOM_JOIN_TOKENS(first, second)
// All of bitloom lives in an inline namespace of this name. Without it the linker would hand one unit's
// AVX-512 instantiation to another unit that was compiled for an older processor.
#define BITLOOM_ISA \
  BITLOOM_JOIN(BITLOOM_JOIN(BITLOOM_VECTORS, BITLOOM_CARRYLESS), BITLOOM_JOIN(BITLOOM_AES, BITLOOM_MULTIPLY))

#define BITLOOM_QUOTE_TOKEN(token) #token
#define BITLOOM_QUOTE(macro) BITLOOM_QUOTE_TOKEN(macro)

namespace bitloom::inline BITLOOM_ISA {

/// The library's version, as major.minor.patch.
inline constexpr const char* version = "0.1.0";

/// The host instruction set that the compiler's flags selected, such as "avx2".
inline constexpr const char* instruction_set = BITLOOM_QUOTE(BITLOOM_VECTORS);

}  // namespace bitloom::inline BITLOOM_ISA
