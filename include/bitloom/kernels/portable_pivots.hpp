// The portable pivot search: a scan gathers candidate rows, and one team eliminates among them.
#pragma once

#include <array>

#include <bitloom/core/scratch.hpp>
#include <bitloom/kernels/elementwise.hpp>
#include <bitloom/kernels/operations.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

template <class Space>
struct MarkOpenColumns {
  Panel<Space> panel;

  KOKKOS_FUNCTION Word operator()(Index /*row*/, Index word) const {
    Word open = 0;
    for (Index col = word * word_bits; col < smaller((word + 1) * word_bits, panel.entries.cols()); ++col) {
      if (panel.pivot_rows[col] == no_pivot) open |= bit_of(col);
    }
    return open;
  }
};

template <class Space>
struct ListCandidates {
  Panel<Space> panel;
  const Word* open_columns;
  Index* candidates;
  Index capacity;

  KOKKOS_FUNCTION void operator()(Index row, Index& listed, bool final) const {
    if (panel.taken.get(0, row)) return;
    Word open_ones = 0;
    for (Index w = 0; w < panel.entries.row_words(); ++w) open_ones |= panel.entries.row(row)[w] & open_columns[w];
    if (open_ones == 0) return;
    if (final && listed < capacity) candidates[listed] = row;
    ++listed;
  }
};

template <class Space>
struct EliminateCandidates {
  using Policy = Kokkos::TeamPolicy<Space>;

  Panel<Space> panel;
  const Index* candidates;
  /// A copy of the candidates' entries.
  MatrixView<Space> rows;
  MatrixView<Space> transform;
  /// The pivots found, then the last candidate.
  Index* report;

  KOKKOS_FUNCTION void operator()(const typename Policy::member_type& team) const {
    const auto count = static_cast<int>(rows.rows());
    Index pivots = 0;
    for (Index col = 0; col < rows.cols(); ++col) {
      if (panel.pivot_rows[col] != no_pivot) continue;
      int pivot = count;
      const auto find_first = [&](int i, int& first) {
        if (i < first && rows.get(i, col) && !panel.taken.get(0, candidates[i])) first = i;
      };
      Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, count), find_first, Kokkos::Min<int>(pivot));
      if (pivot >= count) continue;
      ++pivots;
      team.team_barrier();
      Kokkos::parallel_for(Kokkos::TeamThreadRange(team, count), [&](int i) {
        if (i == pivot) panel.record_pivot(candidates[i], col);
        if (i == pivot || !rows.get(i, col)) return;
        for (Index w = 0; w < rows.row_words(); ++w) rows.row(i)[w] ^= rows.row(pivot)[w];
        rows.flip(i, col);
      });
      team.team_barrier();
    }
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, count), [&](int i) { copy_if_pivot(i); });
    Kokkos::single(Kokkos::PerTeam(team), [&] {
      report[0] = pivots;
      report[1] = candidates[count - 1];
    });
  }

  KOKKOS_FUNCTION void copy_if_pivot(int i) const {
    for (Index col = 0; col < rows.cols(); ++col) {
      if (panel.pivot_rows[col] != candidates[i]) continue;
      for (Index w = 0; w < rows.row_words(); ++w) transform.row(col)[w] = rows.row(i)[w];
    }
  }
};

template <class Space>
struct Kernel<Portable, FindPivots, Space> {
  static constexpr std::string_view name = "portable Kokkos";

  static bool try_run(Context<Space>& context, const Panel<Space>& panel, Output<Space> transform, PivotRound* round) {
    const Index cols = panel.entries.cols();
    const Index capacity = cols + spare_candidates;
    const ScratchMatrix<Space> open_columns(context, 1, round_up(cols, word_bits));
    assign_words(context, "bitloom::panel::open_columns", open_columns, MarkOpenColumns<Space>{panel});

    const Scratch<Index, Space> candidates(context, capacity);
    Index listed = 0;
    Kokkos::parallel_scan("bitloom::panel::candidates",
                          Range<Space>(context.space(), round->next_row, panel.entries.rows()),
                          ListCandidates<Space>{panel, open_columns.data(), candidates.data(), capacity}, listed);
    *round = {0, panel.entries.rows()};
    if (listed == 0) return true;

    const ScratchMatrix<Space> rows(context, smaller(listed, capacity), cols);
    gather_rows(context, panel.entries, candidates.data(), rows);
    assign_words(context, "bitloom::panel::identity", transform, IdentityWord{});
    const Scratch<Index, Space> report(context, 2);
    using Body = EliminateCandidates<Space>;
    Kokkos::parallel_for("bitloom::panel::eliminate", typename Body::Policy(context.space(), 1, Kokkos::AUTO),
                         Body{panel, candidates.data(), rows, transform, report.data()});
    std::array<Index, 2> reported{};
    report.download(reported.data());
    round->pivots = reported[0];
    if (listed > capacity) round->next_row = reported[1] + 1;
    return true;
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
