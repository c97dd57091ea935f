// The NVIDIA back ends: one for Hopper's own instructions, and one for those of every card with one-bit tensor cores.
#pragma once

#include <string_view>

#include <bitloom/cuda/mma_product.hpp>
#include <bitloom/cuda/secret_panel.hpp>
#include <bitloom/cuda/secret_product.hpp>
#include <bitloom/cuda/team_tasks.hpp>
#include <bitloom/cuda/wgmma_product.hpp>
#include <bitloom/kernels/operations.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {
namespace cuda {

struct Hopper {};
struct Backend {};

}  // namespace cuda

template <>
struct Kernel<cuda::Hopper, Multiply, Kokkos::Cuda> {
  static constexpr std::string_view name = "tensor cores (wgmma)";

  static bool try_run(Context<Kokkos::Cuda>& context, cuda::In a, cuda::In b, cuda::Out c, Update update) {
    return cuda::try_multiply<cuda::WgmmaProduct>(context, a, b, c, update);
  }
};

template <>
struct Kernel<cuda::Backend, Multiply, Kokkos::Cuda> {
  static constexpr std::string_view name = "tensor cores (mma.sync)";

  static bool try_run(Context<Kokkos::Cuda>& context, cuda::In a, cuda::In b, cuda::Out c, Update update) {
    return cuda::try_multiply<cuda::MmaProduct>(context, a, b, c, update);
  }
};

template <>
struct Kernel<cuda::Backend, SecretMultiply, Kokkos::Cuda> {
  static constexpr std::string_view name = "tensor cores (mma.sync)";

  static bool try_run(Context<Kokkos::Cuda>& context, const Stack& a, const Stack& b, const Stack& c, Update update) {
    return cuda::try_multiply_stacks(context, a, b, c, update);
  }
};

template <>
struct Kernel<cuda::Backend, ReduceSecretPanel, Kokkos::Cuda> {
  static constexpr std::string_view name = "CUDA";

  static bool try_run(Context<Kokkos::Cuda>& context, const SecretPanel& panel) {
    return cuda::try_reduce_secret_panel(context, panel);
  }
};

template <>
struct Kernel<cuda::Backend, RunTeamTasks, Kokkos::Cuda> {
  static constexpr std::string_view name = "CUDA blocks in shared memory";

  template <class Task>
  static bool try_run(Context<Kokkos::Cuda>& context, const TeamTasks& tasks, const Task& task) {
    return cuda::try_run_team_tasks(context, tasks, task);
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
