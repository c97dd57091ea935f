// The interface between the algorithms and the back ends. It is unstable: any release may change it.
//
// Each operation below has a portable kernel. A back end is a tag type; it specialises Kernel for the operations
// that it does faster. Shapes have been checked, no matrix is empty, and outputs overlap no input.
#pragma once

#include <bitloom/core/context.hpp>
#include <bitloom/core/view.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// A specialisation has `static constexpr std::string_view name` and a try_run that takes the Context and the
/// operation's arguments. It returns false, having done nothing, to pass the call to the next back end. One that
/// never does may declare `never_declines`, which spares compiling those.
template <class Backend, class Operation, class Space>
struct Kernel {
  static constexpr std::string_view name = "none";

  template <class... Arguments>
  static bool try_run(Context<Space>& /*context*/, const Arguments&... /*arguments*/) {
    return false;
  }
};

/// The back end that accepts every call, on every space.
struct Portable {};

enum class Update : bool { assign, add };

/// (a, b, c, update): c = a b, or c += a b.
struct Multiply {
  static constexpr std::string_view name = "multiply";
};

/// Dispatches Multiply, for any shapes that fit. Back ends may build other kernels on it.
template <class Space>
void run_multiply(Context<Space>& context, Input<Space> a, Input<Space> b, Output<Space> c, Update update);

/// (a, out): out = the transpose of a.
struct Transpose {
  static constexpr std::string_view name = "transpose";
};

inline constexpr Index no_pivot = -1;

/// The columns that elimination hands to ReducePanel at a time.
template <class Space>
inline constexpr Index panel_width = on_host<Space> ? 512 : 256;

template <class Space>
struct Panel {
  /// At most panel_width columns.
  MatrixView<Space> entries;
  /// One row, with a bit for each row of `entries`: set where that row is already a pivot.
  MatrixView<Space> taken;
  /// For each column, no_pivot on entry; the row of its pivot, if it has one, on return.
  Index* pivot_rows;

  /// With the pivot's own entry flipped, the transform that reduces the other rows also gives this row its final bits.
  KOKKOS_FUNCTION void record_pivot(Index row, Index col) const {
    pivot_rows[col] = row;
    taken.flip(0, row);
    entries.flip(row, col);
  }
};

/// (panel): Gauss-Jordan elimination in place, with no row moved.
///
/// From left to right, a column's pivot is the first row not yet taken that has a one there; every back end must
/// choose that row, so that all spaces agree. Let G be the product of the row operations. A column without a pivot
/// ends as its image under G. A column with its pivot in row r would end as a unit vector, so it holds column r of
/// G + I instead. The same operations can then be applied to other columns x as x += entries * x[pivot_rows].
struct ReducePanel {
  static constexpr std::string_view name = "panel";
};

/// A round looks at this many rows more than the panel has columns; random rows then fall short once in 2^64.
inline constexpr Index spare_candidates = 64;

/// What a round of FindPivots did.
struct PivotRound {
  Index pivots = 0;
  /// No row before this one can give another pivot.
  Index next_row = 0;
};

/// (panel, transform, round): one round of the portable ReducePanel. Fences.
///
/// Gathers some of the first untaken rows from round->next_row that have a one in a column without a pivot, and
/// eliminates among those alone. It calls record_pivot for each new pivot, and sets the square
/// `transform` so that entries * transform is the panel after this round.
struct FindPivots {
  static constexpr std::string_view name = "pivot search";
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
