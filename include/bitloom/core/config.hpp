// The version, and the name of the instruction set that this translation unit is compiled for.
#pragma once

// All of bitloom lives in an inline namespace of this name. Without it the linker would hand one unit's
// AVX-512 instantiation to another unit that was compiled for an older processor.
#if defined(__GFNI__) && defined(__AVX512VBMI__) && defined(__AVX512BW__) && defined(__AVX512VL__)
#define BITLOOM_ISA avx512_gfni
#define BITLOOM_HAS_GFNI
#elif defined(__AVX512F__)
#define BITLOOM_ISA avx512
#elif defined(__AVX2__)
#define BITLOOM_ISA avx2
#elif defined(__AVX__)
#define BITLOOM_ISA avx
#elif defined(__ARM_NEON)
#define BITLOOM_ISA neon
#else
#define BITLOOM_ISA baseline
#endif

#define BITLOOM_QUOTE_TOKEN(token) #token
#define BITLOOM_QUOTE(macro) BITLOOM_QUOTE_TOKEN(macro)

namespace bitloom::inline BITLOOM_ISA {

/// The library's version, as major.minor.patch.
inline constexpr const char* version = "0.1.0";

/// The host instruction set that the compiler's flags selected, such as "avx2".
inline constexpr const char* instruction_set = BITLOOM_QUOTE(BITLOOM_ISA);

}  // namespace bitloom::inline BITLOOM_ISA
