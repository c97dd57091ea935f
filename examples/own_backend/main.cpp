// Checks the back end in thin_transpose.hpp, and shows that it was chosen.
#include <cstdlib>
#include <exception>
#include <iostream>

#include <bitloom/conformance.hpp>

int main(int argc, char** argv) try {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  bitloom::Context context;
  bitloom::check_conformance(context);

  bool chosen = false;
  for (const bitloom::KernelUse& use : context.kernels_used()) {
    std::cout << use.operation << " by " << use.kernel << " conforms\n";
    chosen = chosen || use.kernel == "my thin transpose";
  }
  return chosen ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
