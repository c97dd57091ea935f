// The host back ends: xsimd for any instruction set, and GFNI where the compiler's flags allow it.
#pragma once

#include <string_view>

#include <bitloom/kernels/operations.hpp>
#include <bitloom/simd/four_russians.hpp>
#include <bitloom/simd/pivots.hpp>
#include <bitloom/simd/product.hpp>
#include <bitloom/simd/transpose.hpp>
#ifdef __AVX2__
#include <bitloom/simd/shuffle.hpp>
#endif
#ifdef BITLOOM_HAS_CARRYLESS
#include <bitloom/simd/carryless.hpp>
#endif
#ifdef BITLOOM_HAS_GFNI
#include <bitloom/simd/gfni.hpp>
#endif

namespace bitloom::inline BITLOOM_ISA::detail {
namespace simd {

struct Gfni {};
struct Backend {};

}  // namespace simd

#ifdef BITLOOM_HAS_GFNI
template <class Space>
  requires on_host<Space>
struct Kernel<simd::Gfni, Multiply, Space> {
  static constexpr std::string_view name = simd::GfniProduct::name;
  static constexpr bool never_declines = true;

  static bool try_run(Context<Space>& context, Input<Space> a, Input<Space> b, Output<Space> c, Update update) {
    simd::multiply_on_threads<simd::GfniProduct>(context, a, b, c, update);
    return true;
  }
};
#endif

template <class Space>
  requires on_host<Space>
struct Kernel<simd::Backend, Multiply, Space> {
  static constexpr std::string_view name = "xsimd Four Russians";
  static constexpr bool never_declines = true;

  static bool try_run(Context<Space>& context, Input<Space> a, Input<Space> b, Output<Space> c, Update update) {
    simd::multiply_on_threads<simd::FourRussians>(context, a, b, c, update);
    return true;
  }
};

template <class Space>
  requires on_host<Space>
struct Kernel<simd::Backend, Transpose, Space> {
  static constexpr std::string_view name = "xsimd";
  static constexpr bool never_declines = true;

  static bool try_run(Context<Space>& context, Input<Space> a, Output<Space> out) {
    simd::transpose_tiles(context, simd::serial_view(a), simd::serial_view(out));
    return true;
  }
};

template <class Space>
  requires on_host<Space>
struct Kernel<simd::Backend, FindPivots, Space> {
  static constexpr std::string_view name = "SIMD";
  static constexpr bool never_declines = true;

  static bool try_run(Context<Space>& context, const Panel<Space>& panel, Output<Space> transform, PivotRound* round) {
    *round = simd::PivotSearch<Space>(context, panel).run(transform, round->next_row);
    return true;
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
