// Dividing polynomials modulo x^r - 1, which solves a circulant system without writing out its matrix.
#include <cstdlib>
#include <exception>
#include <iostream>

#include <bitloom/ring.hpp>

int main(int argc, char** argv) try {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const bitloom::CyclicRing<> ring(12323);

  const auto a = ring.element({0, 5, 1000});  // 1 + x^5 + x^1000
  const auto inverse = ring.inverse(a);
  if (!inverse) return EXIT_FAILURE;

  // Each row is an element, and a single row is paired with all of them.
  const auto rows = bitloom::random_matrix(100, ring.size(), 1);
  const auto quotients = ring.multiply(rows, *inverse);
  const bool divided = ring.multiply_sparse(quotients, {0, 5, 1000}) == rows;
  std::cout << rows.rows() << " quotients are " << (divided ? "right" : "wrong") << '\n';

  // x + 1 divides both x^r - 1 and every element of even weight.
  const bool refused = !ring.inverse(ring.element({0, 5}));
  std::cout << "1 + x^5 has " << (refused ? "no" : "an") << " inverse\n";
  return divided && refused ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
