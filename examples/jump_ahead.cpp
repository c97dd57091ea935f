// A loop that keeps its Context and its matrices, and so allocates nothing once warm. Squaring the step matrix of a
// shift register k times jumps 2^k steps ahead.
#include <cstdlib>
#include <exception>
#include <iostream>
#include <utility>

#include <bitloom/matrix.hpp>

using bitloom::Index;
using Space = Kokkos::DefaultExecutionSpace;  // the GPU, if Kokkos has one

int main(int argc, char** argv) try {
  const Kokkos::ScopeGuard kokkos(argc, argv);

  // Multiplication by x modulo the primitive x^521 + x^32 + 1.
  constexpr Index degree = 521;
  bitloom::HostMatrix on_host(degree, degree);
  for (Index i = 0; i < degree; ++i) on_host.set(i, (i + 1) % degree, true);
  on_host.set(degree - 1, 32, true);
  const auto step = bitloom::to_space<Space>(on_host);

  bitloom::Context<Space> context;
  bitloom::Matrix<Space> jump = step;
  bitloom::Matrix<Space> square(degree, degree);
  Index squarings = 0;
  do {
    bitloom::multiply(context, jump, jump, square);
    std::swap(jump, square);
  } while (++squarings <= degree && !bitloom::equal(context, jump, step));

  std::cout << "2^" << squarings << " steps lead to the same state as one\n";
  return squarings == degree ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
