#include <algorithm>
#include <cstdint>

#include <bitloom/algebra/hidden_rotations.hpp>

#include "ring/ring.hpp"

namespace bitloom::test {
namespace {

constexpr int planes = detail::hidden_planes;
/// An item's results are the bits of its counters, and then where they reach the threshold.
constexpr Index result_rows = planes + 1;

struct KeepCounters {
  detail::Polynomials results;
  Word threshold;

  KOKKOS_FUNCTION void operator()(Index item, Index word, const detail::Counters<planes>& counters) const {
    for (int p = 0; p < planes; ++p) detail::store(results[item * result_rows + p] + word, counters.plane[p]);
    detail::store(results[item * result_rows + planes] + word, counters.at_least(threshold));
  }
};

struct CountingJob {
  static constexpr Index host_piece = 2;
  static constexpr KernelUse host_kernel = detail::host_cyclic_product;

  bool hidden;
  detail::Stack sources;
  detail::Supports supports;
  Word threshold;
  detail::Stack out;

  template <class Space>
  struct Work {
    detail::HiddenRotations<Space> hidden;
    detail::OpenRotations open;
    detail::Polynomials sources;
    detail::Polynomials results;
  };

  template <class Space>
  Work<Space> work(detail::Arena& arena, Index capacity) const {
    return {{arena, out.cols},
            {arena, capacity, out.cols},
            detail::Polynomials::in(arena, capacity, out.cols),
            detail::Polynomials::in(arena, capacity * result_rows, out.cols)};
  }

  template <class Engine, class Space>
  void run(const Engine& engine, const Work<Space>& memory, Index first, Index count) const {
    const detail::Polynomials rows = memory.sources.front(count);
    const detail::Supports theirs{supports.data + first * supports.stride, supports.weight, supports.stride};
    const KeepCounters keep{memory.results, threshold};
    detail::take_rows(engine, sources, first, 0, rows);
    if (hidden) {
      memory.hidden.count(engine, rows, theirs, keep);
    } else {
      memory.open.load(engine, rows);
      memory.open.run(engine, count, detail::CountRotations<planes, KeepCounters>{theirs, keep});
    }
    detail::give_rows(engine, memory.results.front(count * result_rows), out, first * result_rows);
  }
};

Bits plain_counts(const Bits& sources, const std::vector<std::uint32_t>& positions, Index threshold) {
  const Index size = sources.cols();
  const Index weight = std::ssize(positions) / sources.rows();
  Bits results(sources.rows() * result_rows, size);
  for (Index item = 0; item < sources.rows(); ++item) {
    Indices counts(size);
    for (const Index one : ones_in(sources, item)) {
      for (Index i = item * weight; i < (item + 1) * weight; ++i)
        ++counts[one - positions[i] + (one < positions[i] ? size : 0)];
    }
    for (Index j = 0; j < size; ++j) {
      for (Index p = 0; p < planes; ++p)
        results.row(item * result_rows + p)[j / 64] |= static_cast<Word>(counts[j] >> p & 1) << j % 64;
      if (counts[j] >= threshold) results.flip(item * result_rows + planes, j);
    }
  }
  return results;
}

/// Each row of `sources` has an equal share of the positions.
template <class Space>
void check_counters(Context<Space>& context, const Bits& sources, const std::vector<std::uint32_t>& positions,
                    Index threshold) {
  const Index weight = std::ssize(positions) / sources.rows();
  const Bits expected = plain_counts(sources, positions, threshold);
  const Window<Space> in(sources);
  const auto on_space = resident<Space>(positions);
  for (const bool hidden : {true, false}) {
    INFO("size ", sources.cols(), ", weight ", weight, ", threshold ", threshold, ", hidden ", hidden);
    const Window<Space> out(Bits(expected.rows(), expected.cols()));
    const CountingJob job{hidden,
                          detail::Stack::of(in.view()),
                          {on_space.data(), weight, weight},
                          static_cast<Word>(threshold),
                          detail::Stack::of(out.view())};
    soil_workspace(context);
    detail::run_in_pieces(context, job, sources.rows());
    CHECK(out.holds(expected));
  }
}

}  // namespace

TEST_CASE_TEMPLATE("hidden and open counters agree with a plain count, at each size", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  Random random;
  Indices sizes = ring_sizes();
  sizes.insert(sizes.end(), {24659, 40973});
  for (const Index size : sizes) {
    std::vector<std::uint32_t> positions(Index{3} * 11);
    for (std::uint32_t& position : positions) position = static_cast<std::uint32_t>(random.below(size));
    positions.front() = 0;
    positions.back() = static_cast<std::uint32_t>(size - 1);
    check_counters(context, random.matrix(3, size), positions, 6);
  }
}

TEST_CASE_TEMPLATE("counters of each weight up to 255, against each kind of threshold", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  Random random;
  const Bits sources = stacked({random.matrix(1, 587), random_row_of_weight(random, 587, 585)});
  for (const Index weight : around({2, 8, 16, 128, 254})) {
    std::vector<std::uint32_t> positions(2 * weight);
    for (std::uint32_t& position : positions) position = static_cast<std::uint32_t>(random.below(587));
    for (const Index threshold : {Index{0}, weight / 2, weight, Index{255}}) {
      check_counters(context, sources, positions, threshold);
    }
  }
}

TEST_CASE_TEMPLATE("a rotation may start in any word of BIKE's syndromes", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  Random random;
  for (const Index size : {12323, 24659, 40973}) {
    const Index rows = size / 64 / 200 + 1;
    std::vector<std::uint32_t> positions(rows * 200);
    for (Index word = 0; word < std::ssize(positions); ++word) {
      positions[word] = static_cast<std::uint32_t>(std::min(64 * word + word * 7 % 64, size - 1));
    }
    // The plain count takes a step for each one, and a few show a wrong offset as well as many.
    check_counters(context, stacked(std::vector(rows, random_row_of_weight(random, size, 500))), positions, 2);
  }
}

}  // namespace bitloom::test
