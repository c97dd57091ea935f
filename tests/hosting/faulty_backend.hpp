// A back end that declines every call, except to make the one mistake that it is told to.
#pragma once

#include <cstdint>
#include <string_view>

#include <bitloom/kernels/elementwise.hpp>
#include <bitloom/kernels/portable_product.hpp>
#include <bitloom/kernels/portable_transpose.hpp>

namespace faulty {

struct Backend {};

enum class Fault : std::uint8_t { none, never_adds, writes_past_window, finds_no_pivot };

inline Fault fault = Fault::none;

}  // namespace faulty

namespace bitloom::inline BITLOOM_ISA::detail {

template <class Space>
struct Kernel<faulty::Backend, Multiply, Space> {
  static constexpr std::string_view name = "faulty";

  static bool try_run(Context<Space>& context, Input<Space> a, Input<Space> b, Output<Space> c, Update /*update*/) {
    return faulty::fault == faulty::Fault::never_adds &&
           Kernel<Portable, Multiply, Space>::try_run(context, a, b, c, Update::assign);
  }
};

template <class Space>
struct Kernel<faulty::Backend, Transpose, Space> {
  static constexpr std::string_view name = "faulty";

  static bool try_run(Context<Space>& context, Input<Space> /*a*/, Output<Space> out) {
    if (faulty::fault == faulty::Fault::writes_past_window) {
      clear(context, {Unchecked{}, out.data(), out.rows(), out.row_words() * word_bits, out.stride()});
    }
    return false;
  }
};

template <class Space>
struct Kernel<faulty::Backend, ReducePanel, Space> {
  static constexpr std::string_view name = "faulty";

  static bool try_run(Context<Space>& /*context*/, const Panel<Space>& /*panel*/) {
    return faulty::fault == faulty::Fault::finds_no_pivot;
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
