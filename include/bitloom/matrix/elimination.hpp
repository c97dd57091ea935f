// The one blocked, rank-revealing elimination behind rank, echelon forms, PLE, inverse, solve and nullspace.
// docs/architecture.md draws it.
//
// The columns are cut into blocks. Across blocks it is a recursive PLE decomposition, as in M4RI. Inside a block it is
// recursive Gauss-Jordan elimination, whose shapes do not depend on the rank, so that a device runs a whole block
// without reporting to the host. All the work outside the panels is products.
#pragma once

#include <Kokkos_Profiling_ScopedRegion.hpp>
#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include <bitloom/kernels/dispatch.hpp>
#include <bitloom/matrix/rearrange.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Wider blocks cost arithmetic, 1.5 times their share of the columns; narrower ones cost a device launches and waits.
template <class Space>
Index default_block_width(Index rows, Index cols) {
  if (on_host<Space>) return panel_width<Space>;
  return std::clamp<Index>(round_up(std::min(rows, cols) / 8, 1024), 2048, 8192);
}

/// Gauss-Jordan elimination of `a` with no row moved: ReducePanel's contract, for any number of columns.
template <class Space>
class BlockReducer {
 public:
  BlockReducer(Context<Space>& context, MatrixView<Space> a)
      : context_(context), a_(a), taken_(context, 1, a.rows()), pivot_rows_(context, a.cols()) {}

  /// The row of each column's pivot, or no_pivot. Fences.
  SecretVector<Index> run() {
    clear(context_, taken_);
    const MatrixView<Space> pivot_words(reinterpret_cast<Word*>(pivot_rows_.data()), 1, a_.cols() * word_bits,
                                        a_.cols());
    assign_words(context_, "bitloom::eliminate::reset", pivot_words, ConstantWord{static_cast<Word>(no_pivot)});
    reduce(0, a_.cols());
    SecretVector<Index> pivot_rows(a_.cols());
    pivot_rows_.download(pivot_rows.data());
    return pivot_rows;
  }

 private:
  void reduce(Index first, Index end) {
    const Index panels = ceil_div(end - first, panel_width<Space>);
    if (panels == 1) {
      return run_reduce_panel(context_, {a_.col_range(first, end - first), taken_, pivot_rows_.data() + first});
    }
    const Index middle = first + ceil_div(panels, 2) * panel_width<Space>;
    reduce(first, middle);
    apply(first, middle, a_.col_range(middle, end - middle));
    reduce(middle, end);
    apply(middle, end, a_.col_range(first, middle - first));
  }

  /// Applies the row operations that columns [first, end) hold to `target`.
  void apply(Index first, Index end, MatrixView<Space> target) {
    const Index count = end - first;
    // The copy of the pivot rows is what an inverse needs beyond its result, so keep it to an eighth of the matrix.
    const Index band = band_length(target.cols(), count * target.cols(), 5 * count > 2 * a_.rows() ? 2 : 1);
    for (Index col = 0; col < target.cols(); col += band) {
      const MatrixView<Space> part = target.col_range(col, std::min(band, target.cols() - col));
      const ScratchMatrix<Space> pivot_part(context_, count, part.cols());
      gather_rows(context_, part, pivot_rows_.data() + first, pivot_part);
      run_multiply(context_, a_.col_range(first, count), pivot_part, part, Update::add);
    }
  }

  Context<Space>& context_;
  MatrixView<Space> a_;
  ScratchMatrix<Space> taken_;
  Scratch<Index, Space> pivot_rows_;
};

/// A row order that lists only a prefix: row i comes from order[i], and rows past the end stay where they are.
/// It is wiped, because it says something about the matrix, which may be a key.
using RowOrder = SecretVector<Index>;

template <class Order>
void extend(Order& order, Index size) {
  const Index old_size = std::ssize(order);
  if (size <= old_size) return;
  order.resize(size);
  std::iota(order.begin() + old_size, order.end(), old_size);
}

/// What an Elimination keeps on the host, beside the factored matrix.
struct EliminationRecord {
  /// A block with at least one pivot.
  struct Block {
    Index first_col;
    Index end_col;
    Index first_row;
    Index end_row;
  };

  std::vector<Index> pivots;
  std::vector<Block> blocks;
  RowOrder row_order;
};

/// Factors `a` in place as P A = L U, in blocks.
///
/// Pivot rows move to the top, in the order of their columns, and the other rows keep their order. L has identity
/// blocks on its diagonal; the rest of it lies in the pivot columns, under each block's pivot rows. Those rows hold U
/// to the right of their block. Inside it, where U has a square S in the pivot columns, they hold the inverse of S plus
/// the identity; and in the other columns they hold the reduced echelon form.
template <class Space>
class Elimination {
 public:
  using Block = EliminationRecord::Block;

  /// `block_width` is a multiple of the panel width, or at least a.cols(). Fences.
  Elimination(Context<Space>& context, MatrixView<Space> a, Index block_width)
      : context_(context), a_(a), block_width_(block_width) {
    const Kokkos::Profiling::ScopedRegion region("bitloom::eliminate");
    if (!a.empty()) row_order_ = factor(0, a.cols());
  }

  Elimination(Context<Space>& context, MatrixView<Space> a)
      : Elimination(context, a, default_block_width<Space>(a.rows(), a.cols())) {}

  /// Takes up a matrix that was factored earlier, perhaps through another Context.
  Elimination(Context<Space>& context, MatrixView<Space> factors, const EliminationRecord& record)
      : context_(context),
        a_(factors),
        block_width_(0),
        pivots_(record.pivots),
        blocks_(record.blocks),
        row_order_(record.row_order) {}

  EliminationRecord record() const { return {pivots_, blocks_, row_order_}; }

  Index rank() const { return std::ssize(pivots_); }
  const std::vector<Index>& pivots() const { return pivots_; }
  const std::vector<Block>& blocks() const { return blocks_; }
  const RowOrder& row_order() const { return row_order_; }

  std::vector<Index> whole_row_order() const {
    std::vector<Index> order = reserve_indices(a_.rows(), a_);
    order.insert(order.end(), row_order_.begin(), row_order_.end());
    extend(order, a_.rows());
    return order;
  }

  /// x = inverse(L) P x, for `x` with a row for each row of the matrix.
  void forward_substitute(MatrixView<Space> x) const {
    reorder_rows(context_, row_order_, x);
    eliminate_below(blocks_, x);
  }

  /// x = inverse(U) x, for `x` with rank() rows and U cut down to its pivot columns. Each block's rows are zero left of
  /// column start(block.first_col) of `x`, and need no solving left of start(block.end_col). Both are multiples of 64.
  template <class Start>
  void back_substitute(MatrixView<Space> x, const Start& start) const {
    if (!x.empty()) solve_upper(blocks_, x, start);
  }

  /// Calls use(columns) with the pivot columns of `blocks` in `count` rows from `first_row`, side by side.
  template <class Use>
  void with_pivot_columns(std::span<const Block> blocks, Index first_row, Index count, const Use& use) const {
    const auto pivots = std::span(pivots_).subspan(blocks.front().first_row, rank_of(blocks));
    const Index first_col = pivots.front() / word_bits * word_bits;
    const MatrixView<Space> window = a_.block(first_row, first_col, count, pivots.back() + 1 - first_col);
    if (window.cols() == std::ssize(pivots)) return use(window);
    std::vector<Index> cols(pivots.begin(), pivots.end());
    for (Index& col : cols) col -= first_col;
    const ScratchMatrix<Space> gathered(context_, count, std::ssize(cols));
    select_columns(context_, window, cols, gathered);
    use(gathered.view());
  }

 private:
  static Index rank_of(std::span<const Block> blocks) { return blocks.back().end_row - blocks.front().first_row; }

  /// Factors columns [first, end) in the rows that are not pivots yet, and returns how it moved those rows.
  RowOrder factor(Index first, Index end) {
    const Index top = rank();
    const Index rows = a_.rows() - top;
    if (rows == 0) return {};
    if (end - first <= block_width_) return factor_block(first, end);

    const Index middle = first + ceil_div(ceil_div(end - first, block_width_), 2) * block_width_;
    const std::size_t earlier_blocks = blocks_.size();
    RowOrder order = factor(first, middle);
    reorder_rows(context_, order, a_.block(top, middle, rows, end - middle));
    eliminate_below(std::span(blocks_).subspan(earlier_blocks), a_.col_range(middle, end - middle));

    const Index left_rank = rank() - top;
    RowOrder right_order = factor(middle, end);
    if (left_rank > 0)
      reorder_rows(context_, right_order, a_.block(top + left_rank, first, rows - left_rank, middle - first));

    if (right_order.empty()) return order;
    extend(order, left_rank + std::ssize(right_order));
    for (Index& source : right_order) source = order[left_rank + source];
    std::copy(right_order.begin(), right_order.end(), order.begin() + left_rank);
    return order;
  }

  RowOrder factor_block(Index first, Index end) {
    const Index top = rank();
    const MatrixView<Space> block = a_.block(top, first, a_.rows() - top, end - first);
    const SecretVector<Index> pivot_rows = BlockReducer<Space>(context_, block).run();

    RowOrder order;
    order.reserve(pivot_rows.size() + spare_candidates);
    for (Index col = first; col < end; ++col) {
      if (pivot_rows[col - first] == no_pivot) continue;
      pivots_.push_back(col);
      order.push_back(pivot_rows[col - first]);
    }
    if (order.empty()) return order;
    blocks_.push_back({first, end, top, rank()});

    SecretVector<bool> is_pivot(*std::max_element(order.begin(), order.end()) + 1);
    for (const Index row : order) is_pivot[row] = true;
    for (Index row = 0; row < std::ssize(is_pivot); ++row) {
      if (!is_pivot[row]) order.push_back(row);
    }
    reorder_rows(context_, order, block);
    return order;
  }

  /// Adds to `count` rows of `x` from `first_row` their entries in the pivot columns of `blocks` times those blocks'
  /// rows of `x`.
  void add_multiples(std::span<const Block> blocks, Index first_row, Index count, MatrixView<Space> x) const {
    if (count == 0 || x.empty()) return;
    with_pivot_columns(blocks, first_row, count, [&](ConstMatrixView<Space> factors) {
      run_multiply(context_, factors, x.row_range(blocks.front().first_row, factors.cols()),
                   x.row_range(first_row, count), Update::add);
    });
  }

  /// Applies the row operations of `blocks` to `x`, in their own rows and all below.
  void eliminate_below(std::span<const Block> blocks, MatrixView<Space> x) const {
    if (blocks.empty()) return;
    solve_lower(blocks, x);
    add_multiples(blocks, blocks.back().end_row, a_.rows() - blocks.back().end_row, x);
  }

  void solve_lower(std::span<const Block> blocks, MatrixView<Space> x) const {
    if (blocks.size() == 1) return;
    const auto upper = blocks.first((blocks.size() + 1) / 2);
    const auto lower = blocks.subspan(upper.size());
    solve_lower(upper, x);
    add_multiples(upper, lower.front().first_row, rank_of(lower), x);
    solve_lower(lower, x);
  }

  template <class Start>
  void solve_upper(std::span<const Block> blocks, MatrixView<Space> x, const Start& start) const {
    const auto right_of = [&](Index col) { return x.col_range(start(col), x.cols() - start(col)); };
    if (blocks.size() == 1) return divide_by_diagonal(blocks, right_of(blocks.front().end_col));
    const auto upper = blocks.first((blocks.size() + 1) / 2);
    const auto lower = blocks.subspan(upper.size());
    solve_upper(lower, x, start);
    add_multiples(lower, upper.front().first_row, rank_of(upper), right_of(lower.front().first_col));
    solve_upper(upper, x, start);
  }

  void divide_by_diagonal(std::span<const Block> block, MatrixView<Space> x) const {
    if (x.empty()) return;
    const MatrixView<Space> rows = x.row_range(block.front().first_row, rank_of(block));
    const ScratchMatrix<Space> before(context_, rows.rows(), rows.cols());
    copy_words(context_, rows, before);
    with_pivot_columns(block, block.front().first_row, rows.rows(), [&](ConstMatrixView<Space> inverse_plus_identity) {
      run_multiply(context_, inverse_plus_identity, before, rows, Update::add);
    });
  }

  Context<Space>& context_;
  MatrixView<Space> a_;
  Index block_width_;
  std::vector<Index> pivots_;
  std::vector<Block> blocks_;
  RowOrder row_order_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
