// Encoding and decoding many words at once. They are transposed, so that a row holds one bit of every word.
#pragma once

#include <algorithm>

#include <bitloom/algebra/rotations.hpp>
#include <bitloom/kernels/dispatch.hpp>
#include <bitloom/olsc/layout.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::olsc {

/// The transpose of some words, in strips. The host's are a cache line wide, so that one stays in a core's cache; a
/// device has one for all.
template <class Space>
class Slices {
 public:
  Slices(Context<Space>& context, Index bits, Index words)
      : context_(context),
        bits_(bits),
        words_(words),
        width_(on_host<Space> ? 512 : round_up(words, word_bits)),
        all_(context, bits * ceil_div(words, width_), width_) {}

  Stack stack() const {
    return {all_.data(), bits_, std::min(width_, words_), all_.stride(), strips(), bits_ * all_.stride()};
  }

  void read(Input<Space> words) const {
    for (Index i = 0; i < strips(); ++i)
      run_transpose(context_, words.row_range(i * width_, strip(i).cols()), strip(i));
  }

  void write(Output<Space> words) const {
    for (Index i = 0; i < strips(); ++i)
      run_transpose(context_, strip(i), words.row_range(i * width_, strip(i).cols()));
  }

 private:
  Index strips() const { return ceil_div(words_, width_); }
  MatrixView<Space> strip(Index i) const {
    return all_.block(i * bits_, 0, bits_, std::min(width_, words_ - i * width_));
  }

  Context<Space>& context_;
  Index bits_;
  Index words_;
  Index width_;
  ScratchMatrix<Space> all_;
};

template <class Body>
struct LaneOfRow {
  Body body;
  unsigned rows;
  unsigned lanes;

  KOKKOS_FUNCTION void operator()(Index index) const {
    const auto flat = static_cast<unsigned>(index);
    body(flat / lanes / rows, static_cast<int>(flat / lanes % rows), Index{flat % lanes} * width_of<Wide<Word>>);
  }
};

/// Calls body(strip, row, word) for each lane of `rows` rows that are laid out like `slices`.
template <class Space, class Body>
void for_each_lane(Context<Space>& context, const char* label, Index rows, const Stack& slices, Index cost,
                   const Body& body) {
  const Index lanes = ceil_div(slices.row_words(), on_host<Space> ? width_of<Wide<Word>> : 1);
  for_each_index(context, label, slices.count * rows * lanes, cost * widest_words,
                 LaneOfRow<Body>{body, static_cast<unsigned>(rows), static_cast<unsigned>(lanes)});
}

/// Row j becomes row sources[j], unless that is negative.
struct GatherLane {
  const Index* sources;
  Stack from;
  Stack to;

  KOKKOS_FUNCTION void operator()(Index strip, int row, Index word) const {
    if (sources[row] >= 0) store(to.row(strip, row) + word, load<Wide<Word>>(from.row(strip, sources[row]) + word));
  }
};

/// Sets each check bit from its line; or, given a matrix for the syndrome, sets that and leaves the word alone.
struct SumLine {
  Lines lines;
  Stack bits;
  Stack syndrome;

  KOKKOS_FUNCTION void operator()(Index strip, int check, Index word) const {
    using Lane = Wide<Word>;
    const int c = check / lines.q;
    const int v = check % lines.q;
    const Word* const start = bits.row(strip, 0) + word;
    Lane sum{};
    const auto add_point = [&](Index point) { sum ^= load<Lane>(start + lines.columns[point] * bits.stride); };
    const Index q = lines.q;
    if (c == 0) {
      for (Index y = 0; y < q; ++y) add_point(v * q + y);
    } else {
      const Element* const shifted = lines.sums + v * q;
      const Element* const falls = lines.falls + c * q;
      BITLOOM_UNROLL_BY(4)
      for (Index x = 0; x < q; ++x) add_point(x * q + shifted[falls[x]]);
    }
    Word* const own = bits.row(strip, lines.columns[lines.q * lines.q + check]) + word;
    if (syndrome.data == nullptr) return store(own, sum);
    store(syndrome.row(strip, check) + word, sum ^ load<Lane>(own));
  }
};

/// 2t is at most 1024.
using Votes = Counters<11>;

/// Flips a data bit if more than t of its 2t checks fail. A tie does not flip.
struct Vote {
  Lines lines;
  Stack syndrome;
  Stack bits;
  Stack data;

  KOKKOS_FUNCTION void operator()(Index strip, int point, Index word) const {
    using Lane = Wide<Word>;
    const int x = point / lines.q;
    const int y = point % lines.q;
    const Word* const start = syndrome.row(strip, 0) + word;
    Votes votes{};
    for (int first = 0; first < lines.classes; first += Votes::at_once) {
      votes.add([&](int i) {
        const int c = first + i;
        return c < lines.classes ? load<Lane>(start + (c * lines.q + lines.line_through(c, x, y)) * syndrome.stride)
                                 : Lane{};
      });
    }
    Word* const own = bits.row(strip, lines.columns[point]) + word;
    const Lane corrected = load<Lane>(own) ^ votes.at_least(lines.classes / 2 + 1);
    store(own, corrected);
    store(data.row(strip, point) + word, corrected);
  }
};

template <class Space>
void sum_lines(Context<Space>& context, const Lines& lines, const Stack& bits, const Stack& syndrome = {}) {
  for_each_lane(context, "bitloom::olsc::sum_lines", Index{lines.classes} * lines.q, bits, lines.q,
                SumLine{lines, bits, syndrome});
}

/// Column j of a codeword holds column sources[j] of its row of `data`; or, where that is negative, a check bit.
template <class Space>
void encode_sliced(Context<Space>& context, const Lines& lines, const Index* sources, Input<Space> data,
                   Output<Space> codewords) {
  const Slices<Space> columns(context, data.cols(), data.rows());
  const Slices<Space> bits(context, codewords.cols(), data.rows());
  columns.read(data);
  for_each_lane(context, "bitloom::olsc::gather", codewords.cols(), bits.stack(), 1,
                GatherLane{sources, columns.stack(), bits.stack()});
  sum_lines(context, lines, bits.stack());
  bits.write(codewords);
}

/// Corrects the data bits of each word, and encodes them again.
template <class Space>
void correct_sliced(Context<Space>& context, const Lines& lines, Input<Space> words, Output<Space> data,
                    Output<Space> codewords) {
  const Slices<Space> bits(context, words.cols(), words.rows());
  const Slices<Space> syndrome(context, words.cols() - data.cols(), words.rows());
  const Slices<Space> corrected(context, data.cols(), words.rows());
  bits.read(words);
  sum_lines(context, lines, bits.stack(), syndrome.stack());
  for_each_lane(context, "bitloom::olsc::vote", data.cols(), bits.stack(), lines.classes,
                Vote{lines, syndrome.stack(), bits.stack(), corrected.stack()});
  sum_lines(context, lines, bits.stack());
  corrected.write(data);
  bits.write(codewords);
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::olsc
