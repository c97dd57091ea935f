// Recovers the state of MT19937 from the top bit of 20,000 outputs, and predicts the next ones in full. The generator
// is linear over GF(2), so each bit that it gives is an equation in the 19,968 bits of its state.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <random>

#include <bitloom/matrix.hpp>

using bitloom::Index;
using bitloom::Word;

namespace {

constexpr Index unknowns = 32 * std::mt19937::state_size;
constexpr Index outputs = 20000;

/// A seed sequence that gives a generator exactly this state.
struct State {
  using result_type = std::uint32_t;
  std::array<result_type, std::mt19937::state_size> words{};

  void set(Index bit) { words[bit / 32] |= 1U << bit % 32; }
  template <class Iterator>
  void generate(Iterator first, Iterator /*last*/) const {
    std::copy(words.begin(), words.end(), first);
  }
};

void record_top_bits(std::mt19937& generator, Word* row) {
  for (Index i = 0; i < outputs; ++i) row[i / 64] |= Word{generator() >> 31} << i % 64;
}

}  // namespace

int main(int argc, char** argv) try {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  std::mt19937 observed(2024);
  bitloom::HostMatrix seen(1, outputs);
  record_top_bits(observed, seen.view().row(0));

  // Row j is what bit j of the state adds to the outputs. The first 31 bits add nothing.
  bitloom::HostMatrix effects(unknowns, outputs);
  for (Index j = 31; j < unknowns; ++j) {
    State unit;
    unit.set(j);
    std::mt19937 generator(unit);
    record_top_bits(generator, effects.view().row(j));
  }

  using Space = Kokkos::DefaultExecutionSpace;  // the GPU, if Kokkos has one
  const auto solution = bitloom::solve(bitloom::transpose(bitloom::to_space<Space>(effects)),
                                       bitloom::transpose(bitloom::to_space<Space>(seen)));
  if (!solution) return EXIT_FAILURE;

  State state;
  for (const bitloom::Position one : bitloom::to_positions(*solution)) state.set(one.row);
  std::mt19937 clone(state);
  clone.discard(outputs);
  Index right = 0;
  for (Index i = 0; i < 1000; ++i) right += clone() == observed() ? 1 : 0;
  std::cout << right << " of the next 1000 outputs were predicted\n";
  return right == 1000 ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
