// Runs a test body once for each back end that a space can reach.
#pragma once

#include <doctest/doctest.h>
#include <string>
#include <vector>

#include <bitloom/matrix/arithmetic.hpp>
#include <bitloom/matrix/echelon.hpp>

namespace bitloom::test {

struct BackendChoice {
  int skipped_backends;
  std::string kernels;
};

/// The kernels that serve a product, a transpose and a panel too large for any back end to decline.
template <class Space>
std::string kernels_after_skipping(int skipped_backends) {
  constexpr Index size = detail::on_host<Space> ? 1024 : 4096;
  Context<Space> context;
  detail::state_of(context).skipped_backends = skipped_backends;
  Matrix<Space> a(context, size, size);
  Matrix<Space> b(context, size, size);
  fill_random(context, 1, a);
  multiply(context, a, a, b);
  transpose(context, a, b);
  rank(context, a.col_range(0, detail::panel_width<Space>));
  std::string kernels;
  for (const KernelUse& use : context.kernels_used()) {
    kernels.append(use.operation).append(" by ").append(use.kernel).append("; ");
  }
  return kernels;
}

template <class Space>
const std::vector<BackendChoice>& distinct_backends() {
  static const std::vector<BackendChoice> choices = [] {
    std::vector<BackendChoice> found;
    for (int skipped = 0; skipped < detail::Backends::size; ++skipped) {
      const std::string kernels = kernels_after_skipping<Space>(skipped);
      if (found.empty() || found.back().kernels != kernels) found.push_back({skipped, kernels});
    }
    return found;
  }();
  return choices;
}

/// New work space is zero, which would hide a kernel that forgets to clear what it uses.
template <class Space>
void soil_workspace(Context<Space>& context) {
  for (const auto& buffer : detail::state_of(context).buffers) {
    Kokkos::deep_copy(context.space(), buffer, Word{0xd1b54a32d192ed03});
  }
}

template <class Space, class Body>
void on_each_backend(Context<Space>& context, const Body& body) {
  for (const BackendChoice& choice : distinct_backends<Space>()) {
    INFO("skipping ", choice.skipped_backends, " back ends: ", choice.kernels);
    detail::state_of(context).skipped_backends = choice.skipped_backends;
    soil_workspace(context);
    body();
  }
  detail::state_of(context).skipped_backends = 0;
}

/// The same for constant-time calls, where the host has one kernel and a device a tuned and a portable one.
template <class Space, class Body>
void on_each_secret_backend(Context<Space>& context, const Body& body) {
  for (const int skipped : {0, detail::Backends::size - 1}) {
    INFO("skipping ", skipped, " back ends");
    detail::state_of(context).skipped_backends = skipped;
    soil_workspace(context);
    body();
    if (detail::on_host<Space>) break;
  }
  detail::state_of(context).skipped_backends = 0;
}

}  // namespace bitloom::test
