// The back end for any GPU. It is written in what HIP and CUDA have in common, so NVIDIA cards run it too.
#pragma once

#include <string_view>

#include <bitloom/hip/four_russians.hpp>
#include <bitloom/hip/panel.hpp>
#include <bitloom/hip/transpose.hpp>
#include <bitloom/kernels/operations.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {
namespace hip {

struct Backend {};

}  // namespace hip

template <>
struct Kernel<hip::Backend, Multiply, hip::Device> {
  static constexpr std::string_view name = "Four Russians in shared memory";
  static constexpr bool never_declines = true;

  static bool try_run(Context<hip::Device>& context, hip::In a, hip::In b, hip::Out c, Update update) {
    hip::multiply_by_tables(context, a, b, c, update);
    return true;
  }
};

template <>
struct Kernel<hip::Backend, Transpose, hip::Device> {
  static constexpr std::string_view name = "tiles in shared memory";
  static constexpr bool never_declines = true;

  static bool try_run(Context<hip::Device>& context, hip::In a, hip::Out out) {
    hip::transpose_into(context, a, hip::StoreInWindow{out});
    return true;
  }
};

template <>
struct Kernel<hip::Backend, ReducePanel, hip::Device> {
  static constexpr std::string_view name = "one cooperative launch";

  static bool try_run(Context<hip::Device>& context, const Panel<hip::Device>& panel) {
    return hip::try_reduce_panel(context, panel);
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
