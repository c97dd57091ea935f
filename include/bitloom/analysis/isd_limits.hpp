// Which problems have an estimate.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <bitloom/analysis/isd.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Up to here, rounding moves a logarithm by less than 0.001.
inline constexpr std::int64_t longest_estimated_code = std::int64_t{1} << 32;

inline std::optional<std::string> why_no_estimate(const isd::Problem& problem) {
  struct Range {
    const char* name;
    std::int64_t value;
    std::int64_t least;
    std::int64_t most;
    const char* remark;
  };
  const auto fault = [](const Range& range) -> std::optional<std::string> {
    if (range.value >= range.least && range.value <= range.most) return std::nullopt;
    return std::string(range.name) + " must be in " + std::to_string(range.least) + ".." + std::to_string(range.most) +
           range.remark + ", not " + std::to_string(range.value);
  };
  const auto [n, k, t, symbol_bits, syndromes, solutions] = problem;
  // Each range is computed from values that have passed, so none overflows.
  if (auto why = fault({"the length", n, 2, longest_estimated_code, ""})) return why;
  if (auto why = fault({"the dimension", k, 1, n - 1, " (below the length)"})) return why;
  if (auto why = fault({"the number of errors", t, 1, n - k, " (at most the length less the dimension)"})) return why;
  if (auto why = fault({"the number of syndromes", syndromes, 1, n, ""})) return why;
  if (auto why = fault({"the number of solutions", solutions, 1, n, ""})) return why;
  if (symbol_bits < 1) return "a symbol must have at least 1 bit, not " + std::to_string(symbol_bits);
  if (symbol_bits == 1) return std::nullopt;
  return "symbols of " + std::to_string(symbol_bits) +
         " bits have no estimate, since they are far weaker than the binary figure says: their bit planes share the "
         "error positions, so a sum of planes has half the errors or fewer, and with about as many bits as errors one "
         "elimination finds the message";
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
