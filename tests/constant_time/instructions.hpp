// Clang 19's MemorySanitizer reports the operands of an instruction that it does not know. These still run, but on
// unmarked copies, and their whole result is marked if any operand was. None of them branches or touches memory.
#pragma once

#include "constant_time/marks.hpp"

#if defined(BITLOOM_TEST_MEMORY_SANITIZER) && defined(__AVX512F__) && defined(__GFNI__)
#include <immintrin.h>

namespace bitloom::test {

template <class Instruction, class... Vectors>
__m512i with_marks(const Instruction& instruction, Vectors... operands) {
  const bool secret = (... || (__msan_test_shadow(&operands, sizeof operands) >= 0));
  (mark_public(&operands, sizeof operands), ...);
  __m512i result = instruction(operands...);
  if (secret) mark_secret(&result, sizeof result);
  return result;
}

template <int constant>
__m512i marked_affine(__m512i bytes, __m512i matrices) {
  return with_marks([](__m512i x, __m512i a) { return _mm512_gf2p8affine_epi64_epi8(x, a, constant); }, bytes,
                    matrices);
}

template <int table>
__m512i marked_logic(__m512i first, __m512i second, __m512i third) {
  return with_marks([](__m512i a, __m512i b, __m512i c) { return _mm512_ternarylogic_epi64(a, b, c, table); }, first,
                    second, third);
}

}  // namespace bitloom::test

#undef _mm512_gf2p8affine_epi64_epi8
#undef _mm512_ternarylogic_epi64
#define _mm512_gf2p8affine_epi64_epi8(bytes, matrices, constant) \
  ::bitloom::test::marked_affine<constant>(bytes, matrices)
#define _mm512_ternarylogic_epi64(first, second, third, table) \
  ::bitloom::test::marked_logic<table>(first, second, third)
#endif
