#pragma once
namespace bitloom::inline BITLOOM_ISA::detail::simd {
struct Gfni {};
struct Backend {};
}  // namespace bitloom::inline BITLOOM_ISA::detail::simd
