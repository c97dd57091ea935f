// bench_matrix: products, transposes and eliminations with a warm Context and the caller's output.
#include <vector>

#include <bitloom/matrix.hpp>

#include "matrix/inputs.hpp"
#include "matrix/inverse.hpp"
#include "support/harness.hpp"

namespace bench {
namespace {

using bitloom::Context;
using bitloom::Matrix;

/// M4RI takes minutes beyond this.
constexpr Index largest_peer_size = 16384;

template <class Space>
void count_traffic(benchmark::State& state, const Matrix<Space>& a, Index passes) {
  state.SetBytesProcessed(state.iterations() * passes * a.rows() * a.view().row_words() * Index{sizeof(bitloom::Word)});
}

/// rows x cols times cols x cols.
template <class Space>
void time_multiply(benchmark::State& state, Context<Space>& context, const Problem& problem) {
  const auto a = make_input<Space>(problem);
  const auto b = bitloom::random_matrix<Space>(problem.cols, problem.cols, 2);
  Matrix<Space> c(problem.rows, problem.cols);
  measure(state, context, [&] { multiply(context, a, b, c); });
  check(state, is_product(a, b, c));
  state.counters["bit_products"] = {static_cast<double>(problem.rows * problem.cols * problem.cols),
                                    benchmark::Counter::kIsIterationInvariantRate};
}

template <class Space>
void time_transpose(benchmark::State& state, Context<Space>& context, const Problem& problem) {
  const auto a = make_input<Space>(problem);
  Matrix<Space> out(problem.cols, problem.rows);
  measure(state, context, [&] { transpose(context, a, out); });
  const auto x = bitloom::random_matrix<Space>(1, problem.cols, 2);
  check(state, multiply_vector(a, x) == x * out);
  count_traffic(state, a, 2);
}

template <class Space>
void time_add(benchmark::State& state, Context<Space>& context, const Problem& problem) {
  const auto a = make_input<Space>(problem);
  const auto b = bitloom::random_matrix<Space>(problem.rows, problem.cols, 2);
  Matrix<Space> sum(problem.rows, problem.cols);
  measure(state, context, [&] { add(context, a, b, sum); });
  const auto x = bitloom::random_matrix<Space>(8, problem.rows, 3);
  check(state, x * sum == x * a + x * b);
  count_traffic(state, a, 3);
}

/// Kokkos's own copy of as many bytes: the ceiling for add and transpose.
template <class Space>
void time_copy(benchmark::State& state, Context<Space>& context, const Problem& problem) {
  auto a = make_input<Space>(problem);
  Matrix<Space> out(problem.rows, problem.cols);
  using Flat = Kokkos::View<bitloom::Word*, Space>;
  const auto words = static_cast<std::size_t>(a.rows() * a.view().stride());
  measure(state, context,
          [&] { Kokkos::deep_copy(context.space(), Flat(out.view().data(), words), Flat(a.view().data(), words)); });
  check(state, out == a);
  count_traffic(state, a, 2);
}

/// The time includes copying the input, as it does for the peer.
template <class Space>
void time_echelon(benchmark::State& state, Context<Space>& context, const Problem& problem) {
  const auto a = make_input<Space>(problem);
  Matrix<Space> reduced(problem.rows, problem.cols);
  std::vector<Index> pivots;
  measure(state, context, [&] {
    copy(context, a, reduced);
    pivots = echelonize(context, reduced);
  });
  // A is its pivot columns times the reduced rows.
  const Index rank = std::ssize(pivots);
  const auto ordered = permute_columns(a, bitloom::detail::pivots_first(pivots, a));
  check(state, is_product(Matrix<Space>(ordered.col_range(0, rank)), Matrix<Space>(reduced.row_range(0, rank)), a));
  state.counters["rank"] = static_cast<double>(rank);
}

/// What a GPU without one-bit tensor cores runs.
void add_four_russians([[maybe_unused]] const Problem& problem) {
#ifdef BITLOOM_BACKEND_CUDA
  add("multiply_four_russians", "gpu", problem.size(), [=](benchmark::State& state) {
    Context<> context;
    namespace detail = bitloom::detail;
    const auto a = make_input<Kokkos::Cuda>(problem);
    Matrix<> c(problem.rows, problem.cols);
    measure(state, context, [&] { detail::hip::multiply_by_tables(context, a, a, c, detail::Update::assign); });
    check(state, is_product(a, a, c));
  });
#endif
}

void add_echelon(const std::string& operation, const Problem& problem) {
  add_on_every_space(operation, problem.size(),
                     [=](auto& state, auto& context) { time_echelon(state, context, problem); });
  if constexpr (have_m4ri) {
    if (problem.cols <= largest_peer_size) add_m4ri_echelon(operation, problem);
  }
}

void add_dense(const Problem& problem) {
  const bool square = problem.rows == problem.cols;
  const std::string size = problem.size();
  add_on_every_space("multiply", size, [=](auto& state, auto& context) { time_multiply(state, context, problem); });
  add_on_every_space("transpose", size, [=](auto& state, auto& context) { time_transpose(state, context, problem); });
  if (square)
    add_on_every_space("inverse", size, [=](auto& state, auto& context) { time_inverse(state, context, problem); });
  add_echelon("echelon", problem);
  if constexpr (have_m4ri) {
    if (problem.cols > largest_peer_size) return;
    add_m4ri_multiply(problem);
    add_m4ri_transpose(problem);
    if (square) add_m4ri_inverse(problem);
  }
}

}  // namespace

void register_benchmarks() {
  for (const Index n : {64, 100, 128, 256, 512, 1000, 1024, 2048, 4096, 8192, 16384, 24000, 32768}) add_dense({n, n});
  add_dense({1664, 8192});
  for (const Index n : {2048, 8192, 16384, 32768}) add_four_russians({n, n});
  for (const Index n : {1000, 8192, 24000, 32768}) {
    add_echelon("echelon_sparse", {n, n, Entries::sparse});
    add_echelon("echelon_half_rank", {n, n, Entries::half_rank});
    add_echelon("echelon_alternating", {n, n, Entries::alternating});
  }
  const Problem large{32768, 32768};
  add_on_every_space("add", large.size(), [=](auto& state, auto& context) { time_add(state, context, large); });
  add_on_every_space("copy", large.size(), [=](auto& state, auto& context) { time_copy(state, context, large); });
}

}  // namespace bench
