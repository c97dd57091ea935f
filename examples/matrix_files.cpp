// Reading and writing matrices. The same calls take a path in place of a stream.
#include <cstdlib>
#include <exception>
#include <iostream>
#include <sstream>

#include <bitloom/io.hpp>
#include <bitloom/matrix.hpp>

int main(int argc, char** argv) try {
  const Kokkos::ScopeGuard kokkos(argc, argv);

  // The parity checks of the [7, 4] Hamming code, as NumPy prints them.
  std::istringstream printed(
      "[[1 0 1 0 1 0 1]\n"
      " [0 1 1 0 0 1 1]\n"
      " [0 0 0 1 1 1 1]]\n");
  const auto checks = bitloom::read_matrix(printed);

  std::stringstream alist;
  bitloom::write_matrix(alist, checks, {.format = bitloom::MatrixFormat::alist});
  std::cout << alist.str();

  // The content tells the format.
  return bitloom::read_matrix(alist) == checks ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
