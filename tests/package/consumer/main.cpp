#include <bitloom/bitloom.hpp>

bool exchange_agrees();

int main(int argc, char** argv) try {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const auto a = bitloom::random_invertible(100, 1);
  const auto inverse = bitloom::inverse(a);
  return inverse && a * *inverse == bitloom::identity(100) && exchange_agrees() ? 0 : 1;
} catch (const bitloom::Error&) {
  return 2;
}
