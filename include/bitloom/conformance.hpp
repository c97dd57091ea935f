// Checks the kernels in use against plain loops on the host. docs/back-ends.md says how a back end's author uses it.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include <bitloom/kernels/dispatch.hpp>
#include <bitloom/kernels/reference.hpp>
#include <bitloom/matrix/compare.hpp>
#include <bitloom/matrix/construct.hpp>
#include <bitloom/matrix/copy.hpp>

namespace bitloom::inline BITLOOM_ISA {
namespace detail {

/// One window on the host and one on `Space`, at first alike, each inside random bits that a kernel must leave.
template <class Space>
class TwinWindows {
 public:
  template <class Prepare>
  TwinWindows(Context<Space>& context, Index rows, Index cols, Word seed, const Prepare& prepare)
      : context_(context),
        rows_(rows),
        cols_(cols),
        expected_(random_matrix<Host>(rows + 2, cols + 3 * word_bits, seed)),
        actual_(context, expected_.rows(), expected_.cols()) {
    prepare(expected());
    upload(context, expected_, actual_);
    context.fence();
  }

  TwinWindows(Context<Space>& context, Index rows, Index cols, Word seed)
      : TwinWindows(context, rows, cols, seed, [](MatrixView<Host> /*window*/) {}) {}

  MatrixView<Host> expected() { return expected_.block(1, word_bits, rows_, cols_); }
  MatrixView<Space> actual() { return actual_.block(1, word_bits, rows_, cols_); }
  bool agree() const { return to_host(context_, actual_) == expected_; }

 private:
  Context<Space>& context_;
  Index rows_;
  Index cols_;
  HostMatrix expected_;
  Matrix<Space> actual_;
};

template <class Space>
bool multiply_conforms(Context<Space>& context, Index m, Index k, Index n, Update update) {
  TwinWindows a(context, m, k, 1);
  TwinWindows b(context, k, n, 2);
  TwinWindows c(context, m, n, 3);
  run_multiply(context, a.actual(), b.actual(), c.actual(), update);
  reference::multiply(a.expected(), b.expected(), c.expected(), update);
  return a.agree() && b.agree() && c.agree();
}

template <class Space>
bool transpose_conforms(Context<Space>& context, Index rows, Index cols) {
  const Index out_rows = cols;
  TwinWindows a(context, rows, cols, 1);
  TwinWindows out(context, out_rows, rows, 2);
  run_transpose(context, a.actual(), out.actual());
  reference::transpose(a.expected(), out.expected());
  return a.agree() && out.agree();
}

/// Only every `gap`-th row is not zero, and with a gap every fifth column is zero too.
template <class Space>
bool panel_conforms(Context<Space>& context, Index rows, Index cols, Index gap) {
  TwinWindows entries(context, rows, cols, 1, [=](MatrixView<Host> window) {
    for (Index i = 0; i < rows && gap > 1; ++i) {
      for (Index j = 0; j < cols; ++j) window.set(i, j, window.get(i, j) && i % gap == 0 && j % 5 != 0);
    }
  });
  TwinWindows taken(context, 1, rows, 2);
  std::vector<Index> expected(cols, no_pivot);
  std::vector<Index> actual(cols);
  const Scratch<Index, Space> pivot_rows(context, expected);
  run_reduce_panel(context, {entries.actual(), taken.actual(), pivot_rows.data()});
  pivot_rows.download(actual.data());
  reference::reduce_panel({entries.expected(), taken.expected(), expected.data()});
  return actual == expected && entries.agree() && taken.agree();
}

}  // namespace detail

/// Runs products, transposes and panels of many shapes through `context`, and throws Error, with the operation and
/// the shape, at the first wrong bit. Afterwards context.kernels_used() lists the kernels that it reached. Fences.
template <class Space>
void check_conformance(Context<Space>& context) {
  using detail::shape_text;
  const auto require = [](bool conforms, std::string_view operation, const std::string& shapes) {
    if (!conforms) throw Error("conformance: " + std::string(operation) + " is wrong for " + shapes);
  };
  const std::initializer_list<Index> sizes{1, 9, 63, 64, 65, 512, 1100};
  for (const Index rows : sizes) {
    for (const Index cols : sizes) {
      const std::string shape = shape_text(rows, cols);
      require(detail::transpose_conforms(context, rows, cols), "transpose", shape);
      for (const Index other : {Index{1}, Index{64}, Index{1100}}) {
        const std::string shapes = shape + " times " + shape_text(cols, other);
        require(detail::multiply_conforms(context, rows, cols, other, detail::Update::assign), "multiply", shapes);
        require(detail::multiply_conforms(context, rows, cols, other, detail::Update::add), "multiply-add", shapes);
      }
      const Index width = detail::smaller(cols, detail::panel_width<Space>);
      for (const Index gap : {1, 7}) {
        require(detail::panel_conforms(context, 3 * rows, width, gap), "panel", shape_text(3 * rows, width));
      }
    }
  }
}

}  // namespace bitloom::inline BITLOOM_ISA
