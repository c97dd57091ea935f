// MacKay's alist files: the sizes, the largest weights, all weights, and the ones listed by column and again by row.
#pragma once

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include <bitloom/io/sink.hpp>
#include <bitloom/io/tokens.hpp>
#include <bitloom/matrix/arithmetic.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

class AlistReader {
 public:
  AlistReader(Source& source, bool rows_first)
      : source_(source), first_{rows_first, 0, {}}, second_{!rows_first, 0, {}} {}

  HostMatrix read() {
    skip_titles(source_, [](std::string_view /*line*/) { return false; });
    first_.count = take_number("the alist's first size");
    second_.count = take_number("the alist's second size");
    const Index size_line = source_.line();
    const Index rows = first_.by_row ? first_.count : second_.count;
    const Index cols = first_.by_row ? second_.count : first_.count;
    source_.require_room(rows, cols);

    // The weights themselves say all that the largest ones would.
    take_number("the alist's first largest weight");
    take_number("the alist's second largest weight");
    const Index first_ones = read_weights(first_, second_);
    const Index second_ones = read_weights(second_, first_);
    if (first_ones != second_ones) {
      source_.refuse("the alist's " + first_.noun() + " weights add up to " + std::to_string(first_ones) + " but its " +
                     second_.noun() + " weights to " + std::to_string(second_ones));
    }

    HostMatrix result(rows, cols);
    place_first_half(result);
    check_second_half(result);
    while (skip_to_content(source_, '#')) {
      if (take_number("the alist's padding") != 0) source_.refuse("the alist has more numbers than its weights allow");
    }
    if (rows > cols) {
      source_.warn_at(size_line, "read as " + shape_text(rows, cols) + ", taller than wide; if this alist gives its " +
                                     (first_.by_row ? "columns first, drop" : "rows first, use") +
                                     " the option rows-first");
    }
    return result;
  }

 private:
  /// The lists of all columns, or of all rows.
  struct Half {
    bool by_row;
    Index count;
    std::vector<Index> weights;

    std::string noun() const { return by_row ? "row" : "column"; }
    std::string name(Index list) const { return noun() + " " + std::to_string(list + 1); }
    bool get(MatrixView<Host> a, Index list, Index index) const {
      return by_row ? a.get(list, index) : a.get(index, list);
    }
    void flip(MatrixView<Host> a, Index list, Index index) const {
      return by_row ? a.flip(list, index) : a.flip(index, list);
    }
  };

  Index read_weights(Half& half, const Half& other) {
    for (Index list = 0; list < half.count; ++list) {
      half.weights.push_back(take_number("a weight of the alist"));
      if (half.weights.back() > other.count) {
        source_.refuse("the alist gives " + half.name(list) + " the weight " + std::to_string(half.weights.back()) +
                       ", but has only " + std::to_string(other.count) + " " + other.noun() + "s");
      }
    }
    return std::accumulate(half.weights.begin(), half.weights.end(), Index{0});
  }

  void place_first_half(MatrixView<Host> a) {
    for (Index list = 0; list < first_.count; ++list) {
      for (Index k = 0; k < first_.weights[list]; ++k) {
        const Index index = take_index(first_, list, second_);
        if (first_.get(a, list, index)) source_.refuse(claim(first_, list, second_, index) + " twice");
        first_.flip(a, list, index);
      }
    }
  }

  /// With equal totals, the halves agree if the second names each of the first's ones at most once.
  void check_second_half(MatrixView<Host> a) {
    std::vector<Index> seen;
    for (Index list = 0; list < second_.count; ++list) {
      seen.clear();
      while (std::ssize(seen) < second_.weights[list]) {
        const Index index = take_index(second_, list, first_);
        if (!second_.get(a, list, index)) {
          const bool repeated = std::find(seen.begin(), seen.end(), index) != seen.end();
          source_.refuse(claim(second_, list, first_, index) +
                         (repeated ? " twice" : ", but that list does not name it back: the halves disagree"));
        }
        second_.flip(a, list, index);
        seen.push_back(index);
      }
      for (const Index index : seen) second_.flip(a, list, index);
    }
  }

  /// The next entry of a list that is not padding, counted from zero.
  Index take_index(const Half& half, Index list, const Half& other) {
    Index number = 0;
    while (number == 0) number = take_number("an index of the alist");
    if (number > other.count) {
      source_.refuse(claim(half, list, other, number - 1) + ", but there are only " + std::to_string(other.count));
    }
    return number - 1;
  }

  Index take_number(const char* what) {
    if (!skip_to_content(source_, '#')) source_.refuse("the file ends where " + std::string(what) + " is due");
    return take_count(source_, '#', what);
  }

  static std::string claim(const Half& half, Index list, const Half& other, Index index) {
    return "the alist's " + half.name(list) + " lists " + other.name(index);
  }

  Source& source_;
  Half first_;
  Half second_;
};

/// The rows of a matrix as one half of an alist.
class AlistHalfWriter {
 public:
  explicit AlistHalfWriter(ConstMatrixView<Host> lists) : lists_(lists), weights_(lists.rows()) {
    for (Index i = 0; i < lists.rows(); ++i) for_each_one(lists, i, [&](Index /*j*/) { ++weights_[i]; });
  }

  Index count() const { return lists_.rows(); }
  Index largest_weight() const { return *std::max_element(weights_.begin(), weights_.end()); }

  void write_weights(Sink& sink) const {
    for (Index i = 0; i < count(); ++i) sink.put_number(weights_[i], i + 1 == count() ? '\n' : ' ');
  }

  /// Padded with zeros to one length, which MacKay's own programs need.
  void write_lists(Sink& sink) const {
    const Index length = largest_weight();
    for (Index i = 0; i < count(); ++i) {
      Index left = length;
      const auto put = [&](Index number) { sink.put_number(number, --left == 0 ? '\n' : ' '); };
      for_each_one(lists_, i, [&](Index j) { put(j + 1); });
      while (left > 0) put(0);
    }
  }

 private:
  ConstMatrixView<Host> lists_;
  std::vector<Index> weights_;
};

inline void write_alist(Sink& sink, ConstMatrixView<Host> a, bool rows_first) {
  if (a.empty()) {
    throw ShapeError("an alist cannot hold an empty " + shape_text(a.rows(), a.cols()) +
                     " matrix; Matrix Market, .npy and PBM can");
  }
  const HostMatrix columns = transpose(a);
  const AlistHalfWriter first(rows_first ? a : columns.view());
  const AlistHalfWriter second(rows_first ? columns.view() : a);
  sink.put_number(first.count(), ' ');
  sink.put_number(second.count(), '\n');
  sink.put_number(first.largest_weight(), ' ');
  sink.put_number(second.largest_weight(), '\n');
  first.write_weights(sink);
  second.write_weights(sink);
  first.write_lists(sink);
  second.write_lists(sink);
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
