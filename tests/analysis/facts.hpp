// Base-2 logarithms of costs. The memory, Dumer's parameters, and the times of Prange and Dumer are those of
// CryptographicEstimators 2.1.1 (Esser, Verbel, Zweydinger and Bellini). The other times come from a separate
// evaluation of the formulas in docs/estimates.md.
#pragma once

#include <array>
#include <cstdint>

#include <bitloom/analysis/isd.hpp>

namespace bitloom::test {

struct CostFact {
  const char* name;
  isd::Problem problem;
  /// Prange, Lee-Brickell, Stern and Dumer.
  std::array<double, 4> times;
  double prange_memory;
  double dumer_memory;
  int dumer_p;
  int dumer_l;
};

inline constexpr std::array<CostFact, 16> cost_facts{{
    {"mceliece348864", {3488, 2720, 64}, {173.39, 161.67, 151.46, 151.38}, 21.58, 58.02, 5, 47},
    {"mceliece460896", {4608, 3360, 96}, {216.83, 204.46, 193.31, 193.21}, 22.72, 59.93, 5, 49},
    {"mceliece6688128", {6688, 5024, 128}, {295.72, 282.42, 268.02, 267.87}, 23.61, 88.92, 8, 77},
    {"mceliece6960119", {6960, 5413, 119}, {296.83, 283.54, 268.44, 268.30}, 23.58, 89.83, 8, 78},
    {"mceliece8192128", {8192, 6528, 128}, {334.09, 320.45, 303.22, 303.04}, 23.91, 109.12, 10, 97},
    {"bike-l1-message", {24646, 12323, 134}, {174.07, 162.65, 153.38, 153.37}, 28.40, 39.77, 2, 28},
    {"bike-l1-key", {24646, 12323, 142, 1, 1, 12323}, {168.54, 156.96, 147.54, 147.53}, 28.40, 39.77, 2, 28},
    {"bike-l3-message", {49318, 24659, 199}, {241.99, 229.53, 219.00, 219.00}, 30.40, 42.77, 2, 31},
    {"bike-l3-key", {49318, 24659, 206, 1, 1, 24659}, {234.44, 221.89, 211.26, 211.26}, 30.40, 42.77, 2, 31},
    {"bike-l5-message", {81946, 40973, 264}, {309.14, 295.93, 284.51, 284.50}, 31.78, 44.97, 2, 33},
    {"bike-l5-key", {81946, 40973, 274, 1, 1, 40973}, {303.86, 290.55, 279.03, 279.02}, 31.78, 44.97, 2, 33},
    {"qcmdpc-9602-message", {9602, 4801, 84}, {120.20, 109.98, 102.28, 102.26}, 25.74, 35.70, 2, 25},
    {"qcmdpc-9602-key", {9602, 4801, 90, 1, 1, 4801}, {114.05, 103.62, 95.77, 95.74}, 25.74, 35.70, 2, 25},
    {"olsc-19-10", {741, 361, 10}, {35.08, 30.76, 30.06, 29.83}, 18.52, 24.69, 2, 19},
    {"olsc-101-50", {20301, 10201, 50}, {89.19, 80.61, 74.01, 74.00}, 27.88, 38.95, 2, 29},
    {"olsc-199-100", {79401, 39601, 100}, {144.12, 133.74, 125.00, 125.00}, 31.70, 44.83, 2, 34},
}};

/// Binary OLSC at the parameters of Agrawal, Bu and Kinsy, to one decimal.
struct OlscFact {
  std::int64_t order;
  std::int64_t errors;
  double iterations;
  double prange;
  double dumer;
};

inline constexpr std::array<OlscFact, 10> olsc_facts{{
    {19, 10, 9.7, 35.1, 29.8},
    {41, 20, 20.4, 51.8, 41.9},
    {59, 30, 29.7, 64.1, 52.1},
    {79, 40, 39.7, 76.5, 62.7},
    {101, 50, 50.5, 89.2, 74.0},
    {127, 60, 62.6, 103.1, 86.6},
    {149, 70, 73.3, 115.1, 97.7},
    {163, 80, 81.2, 123.8, 105.9},
    {191, 90, 94.0, 137.9, 119.1},
    {199, 100, 99.7, 144.1, 125.0},
}};

}  // namespace bitloom::test
