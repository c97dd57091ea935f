// Products and inverses in GF(2)[x] / (x^r - 1). A size is r.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <bitloom/ring.hpp>

#include "qc_mdpc/ntl.hpp"
#include "support/harness.hpp"

namespace bench {

struct RingSize {
  bitloom::Index size;
  /// Of the sparse operand: that of a secret key's block at this size.
  bitloom::Index weight;
};

/// `count` pairs of operands, and a check of the last result. Each row of `a` has odd weight, as an inverse needs.
class RingOperands {
  using Index = bitloom::Index;
  using Host = Kokkos::DefaultHostExecutionSpace;

 public:
  RingOperands(const RingSize& ring, Index count)
      : a(bitloom::random_matrix<Host>(count, ring.size, 1)), b(bitloom::random_matrix<Host>(count, ring.size, 2)) {
    for (Index row = 0; row < count; ++row) {
      bitloom::Word sum = 0;
      for (const bitloom::Word word : words(a, row)) sum ^= word;
      if (Kokkos::popcount(sum) % 2 == 0) a.flip(row, 0);
    }
    // Cubes lie scattered over the ring, as a key's positions do.
    for (Index i = 0; i < ring.weight; ++i)
      powers.push_back((i + ring.weight) * (i + ring.weight) * (i + ring.weight) % ring.size);
  }

  static std::span<const bitloom::Word> words(const bitloom::HostMatrix& rows, Index row = 0) {
    return {rows.view().row(row), static_cast<std::size_t>(bitloom::words_for(rows.cols()))};
  }

  bool is_product(const bitloom::HostMatrix& result) const { return a_times(b, result); }
  bool is_sparse_product(const bitloom::HostMatrix& result) const { return a_times(element(powers), result); }
  bool is_inverse(const bitloom::HostMatrix& result) const { return a_times(result, element({0})); }

  bitloom::HostMatrix a;
  bitloom::HostMatrix b;
  std::vector<Index> powers;

 private:
  bitloom::HostMatrix element(const std::vector<Index>& ones) const {
    return bitloom::CyclicRing<Host>(a.cols()).element(ones);
  }

  /// Works out a hundred coefficients of the last rows' product from the definition.
  bool a_times(const bitloom::HostMatrix& factor, const bitloom::HostMatrix& product) const {
    const Index size = a.cols();
    for (Index power = 0; power < size; power += size / 100) {
      Index terms = 0;
      for (Index i = 0; i < size; ++i) {
        if (a.get(a.rows() - 1, i) && factor.get(factor.rows() - 1, (power + size - i) % size)) ++terms;
      }
      if ((terms % 2 == 1) != product.get(product.rows() - 1, power)) return false;
    }
    return true;
  }
};

template <class Space>
struct RingRun {
  RingRun(const RingSize& size, bitloom::Index count)
      : operands(size, count),
        ring(size.size),
        a(bitloom::to_space<Space>(operands.a)),
        b(bitloom::to_space<Space>(operands.b)),
        out(count, size.size) {}

  RingOperands operands;
  bitloom::CyclicRing<Space> ring;
  bitloom::Matrix<Space> a;
  bitloom::Matrix<Space> b;
  bitloom::Matrix<Space> out;
};

using RingCheck = bool (RingOperands::*)(const bitloom::HostMatrix& result) const;

template <class Space, class Work>
void time_ring(benchmark::State& state, bitloom::Context<Space>& context, const RingSize& ring, bitloom::Index count,
               RingCheck correct, const Work& work) {
  RingRun<Space> run(ring, count);
  measure(state, context, [&] { work(context, run); });
  check(state, (run.operands.*correct)(bitloom::to_host(run.out)));
}

/// Registers work(context, run) on one element, and as `_batch`.
template <class Work>
void add_ring_operation(const std::string& operation, const RingSize& ring, BatchSize batch, RingCheck correct,
                        Work work) {
  const std::string size = std::to_string(ring.size);
  add_on_every_space(
      operation, size, [=](auto& state, auto& context) { time_ring(state, context, ring, 1, correct, work); },
      benchmark::kMicrosecond);
  add_batch_on_every_space(operation + "_batch", size, batch, [=](auto& state, auto& context, bitloom::Index count) {
    time_ring(state, context, ring, count, correct, work);
  });
}

#ifdef BITLOOM_BENCH_NTL
inline void add_ntl(const std::string& operation, const RingSize& ring, RingCheck correct, void (NtlRing::*work)()) {
  add(operation, "ntl", std::to_string(ring.size), [=](benchmark::State& state) {
    const RingOperands operands(ring, 1);
    NtlRing ntl(ring.size, RingOperands::words(operands.a), RingOperands::words(operands.b), operands.powers);
    for ([[maybe_unused]] auto iteration : state) (ntl.*work)();
    bitloom::HostMatrix result(1, ring.size);
    ntl.copy_result(result.view().row(0));
    check(state, (operands.*correct)(result));
  })->Unit(benchmark::kMicrosecond);
}
#endif

inline void add_rings() {
  for (const RingSize& ring : {RingSize{12323, 71}, RingSize{24659, 103}, RingSize{32771, 137}, RingSize{40973, 137}}) {
    add_ring_operation("ring_multiply", ring, {256, 1 << 15}, &RingOperands::is_product,
                       [](auto& context, auto& run) { run.ring.multiply(context, run.a, run.b, run.out); });
    add_ring_operation(
        "ring_multiply_sparse", ring, {256, 1 << 15}, &RingOperands::is_sparse_product,
        [](auto& context, auto& run) { run.ring.multiply_sparse(context, run.a, run.operands.powers, run.out); });
    add_ring_operation("ring_inverse", ring, {32, 1 << 12}, &RingOperands::is_inverse, [](auto& context, auto& run) {
      benchmark::DoNotOptimize(run.ring.inverse(context, run.a, run.out));
    });
#ifdef BITLOOM_BENCH_NTL
    add_ntl("ring_multiply", ring, &RingOperands::is_product, &NtlRing::multiply);
    add_ntl("ring_multiply_sparse", ring, &RingOperands::is_sparse_product, &NtlRing::multiply_sparse);
    add_ntl("ring_inverse", ring, &RingOperands::is_inverse, &NtlRing::invert);
#endif
  }
}

}  // namespace bench
