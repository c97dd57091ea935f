// bitloom info
#include <iostream>
#include <string>
#include <vector>

#include <bitloom/matrix.hpp>

#include "commands.hpp"
#include "report.hpp"
#include "spaces.hpp"

namespace cli {
namespace {

/// Back ends may decline a call, so the only way to learn which kernels serve is to make some.
template <class Space>
void exercise_kernels(bitloom::Context<Space>& context) {
  constexpr bitloom::Index size = 2048;
  bitloom::Matrix<Space> a(context, size, size);
  bitloom::Matrix<Space> result(context, size, size);
  bitloom::fill_random(context, 1, a);
  bitloom::multiply(context, a, a, result);
  bitloom::transpose(context, a, result);
  bitloom::rank(context, a);
}

template <class Space>
Status print_build_info(bitloom::Context<Space>& context, const Settings& settings) {
  std::vector<std::string> spaces{"cpu"};
  if (has_gpu) spaces.emplace_back("gpu");
  exercise_kernels(context);

  Report report;
  report.add("version", std::string(bitloom::version));
  report.add("kokkos", std::to_string(KOKKOS_VERSION_MAJOR) + "." + std::to_string(KOKKOS_VERSION_MINOR) + "." +
                           std::to_string(KOKKOS_VERSION_PATCH));
  report.add("spaces", spaces);
  report.add("execution_space", std::string(Space::name()));
  describe_space(context, report);
#ifdef KOKKOS_ENABLE_HIP
  report.add("caution", std::string("bitloom has never run on AMD hardware; run its tests before you trust it"));
#endif
  report.add("kernels", kernel_report(context.kernels_used()));
  std::cout << report.render(settings.json);
  return Status::done;
}

}  // namespace

void add_info_command(Command program) {
  program.add_command("info", "Show the version, the spaces and the kernels of this build", "bitloom info --json",
                      [](const Settings& settings) {
                        return run_on_space(settings,
                                            [&](auto& context) { return print_build_info(context, settings); });
                      });
}

}  // namespace cli
