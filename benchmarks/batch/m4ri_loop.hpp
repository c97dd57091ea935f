// A loop over M4RI, on the items of a batch.
#pragma once

#include <benchmark/benchmark.h>
#include <cstdint>

namespace bench {

/// Matrices on the host, each under the one before.
struct StackedWords {
  const std::uint64_t* words;
  std::int64_t count;
  std::int64_t rows;
  std::int64_t cols;
  std::int64_t stride;
};

enum class M4riRoutine : std::uint8_t { inverse, square, echelon, naive_echelon };

/// Times the routine on each input, already in M4RI's own form, and returns whether it gave `expected`.
bool time_m4ri_loop(benchmark::State& state, M4riRoutine routine, StackedWords inputs, StackedWords expected);

}  // namespace bench
