// Solving A x = b. In Lights Out, pressing a lamp toggles it and its neighbours: which presses turn all lamps off?
#include <cstdlib>
#include <exception>
#include <iostream>

#include <bitloom/matrix.hpp>

using bitloom::HostMatrix;
using bitloom::Index;

int main(int argc, char** argv) try {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  constexpr Index side = 5;
  constexpr Index lamps = side * side;

  HostMatrix toggles(lamps, lamps);
  HostMatrix lit(lamps, 1);
  for (Index lamp = 0; lamp < lamps; ++lamp) {
    lit.set(lamp, 0, true);
    for (Index press = 0; press < lamps; ++press) {
      const Index distance = std::abs(lamp / side - press / side) + std::abs(lamp % side - press % side);
      toggles.set(lamp, press, distance <= 1);
    }
  }

  const auto presses = bitloom::solve(toggles, lit);  // empty if there is no solution
  if (!presses) return EXIT_FAILURE;
  for (Index press = 0; press < lamps; ++press) {
    std::cout << (presses->get(press, 0) ? 'x' : '.') << (press % side == side - 1 ? '\n' : ' ');
  }
  return toggles * *presses == lit ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
