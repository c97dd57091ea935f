// Encoding and decoding many words at once. They are transposed, so that a row holds one bit of every word.
#pragma once

#include <algorithm>

#include <bitloom/algebra/rotations.hpp>
#include <bitloom/kernels/dispatch.hpp>
#include <bitloom/olsc/layout.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::olsc {

/// Rows whose length is whole cache lines, so that any lane can be read.
template <class Space>
class Slices {
 public:
  Slices(Context<Space>& context, Index bits, Index words)
      : all_(context, bits, round_up(words, on_host<Space> ? 512 : 64)), words_(words) {}

  MatrixView<Space> view() const { return all_.col_range(0, words_); }
  Stack stack() const { return Stack::of(view()); }

 private:
  ScratchMatrix<Space> all_;
  Index words_;
};

/// The host goes down one lane of all the rows, which then stays in its cache. A device goes along each row.
template <class Space, class Body>
struct LaneOfRow {
  Body body;
  unsigned rows;
  unsigned lanes;

  KOKKOS_FUNCTION void operator()(Index index) const {
    const auto flat = static_cast<unsigned>(index);
    const Index lane = on_host<Space> ? flat / rows : flat % lanes;
    body(static_cast<int>(on_host<Space> ? flat % rows : flat / lanes), lane * width_of<Wide<Word>>);
  }
};

template <class Space, class Body>
void for_each_lane(Context<Space>& context, const char* label, Index rows, Index words, Index cost, const Body& body) {
  const Index lanes = ceil_div(words_for(words), on_host<Space> ? width_of<Wide<Word>> : 1);
  for_each_index(context, label, rows * lanes, cost * widest_words,
                 LaneOfRow<Space, Body>{body, static_cast<unsigned>(rows), static_cast<unsigned>(lanes)});
}

/// Sets each check bit from its line; or, given a matrix for the syndrome, sets that and leaves the word alone.
struct SumLine {
  Lines lines;
  Stack bits;
  Stack syndrome;

  KOKKOS_FUNCTION void operator()(int check, Index word) const {
    using Lane = Wide<Word>;
    const int c = check / lines.q;
    const int v = check % lines.q;
    const Word* const start = bits.data + word;
    Lane sum{};
    BITLOOM_UNROLL_BY(4)
    for (int i = 0; i < lines.q; ++i) sum ^= load<Lane>(start + lines.columns[lines.point_on(c, v, i)] * bits.stride);
    Word* const own = bits.row(0, lines.columns[lines.q * lines.q + check]) + word;
    if (syndrome.data == nullptr) return store(own, sum);
    store(syndrome.row(0, check) + word, sum ^ load<Lane>(own));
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

  KOKKOS_FUNCTION void operator()(int point, Index word) const {
    using Lane = Wide<Word>;
    const int x = point / lines.q;
    const int y = point % lines.q;
    const Word* const start = syndrome.data + word;
    Votes votes{};
    for (int first = 0; first < lines.classes; first += Votes::at_once) {
      votes.add([&](int i) {
        const int c = first + i;
        return c < lines.classes ? load<Lane>(start + (c * lines.q + lines.line_through(c, x, y)) * syndrome.stride)
                                 : Lane{};
      });
    }
    Word* const own = bits.row(0, lines.columns[point]) + word;
    const Lane corrected = load<Lane>(own) ^ votes.at_least(lines.classes / 2 + 1);
    store(own, corrected);
    store(data.row(0, point) + word, corrected);
  }
};

template <class Space>
void sum_lines(Context<Space>& context, const Lines& lines, const Stack& bits, const Stack& syndrome = {}) {
  for_each_lane(context, "bitloom::olsc::sum_lines", Index{lines.classes} * lines.q, bits.cols, lines.q,
                SumLine{lines, bits, syndrome});
}

/// Column j of a codeword holds column sources[j] of its row of `data`; or, where that is negative, a check bit.
template <class Space>
void encode_sliced(Context<Space>& context, const Lines& lines, const Index* sources, Input<Space> data,
                   Output<Space> codewords) {
  const Slices<Space> columns(context, data.cols(), data.rows());
  const Slices<Space> bits(context, codewords.cols(), data.rows());
  run_transpose(context, data, columns.view());
  gather_rows(context, columns.view(), sources, bits.view());
  sum_lines(context, lines, bits.stack());
  run_transpose(context, bits.view(), codewords);
}

/// Corrects the data bits of each word, and encodes them again.
template <class Space>
void correct_sliced(Context<Space>& context, const Lines& lines, Input<Space> words, Output<Space> data,
                    Output<Space> codewords) {
  const Slices<Space> bits(context, words.cols(), words.rows());
  const Slices<Space> syndrome(context, words.cols() - data.cols(), words.rows());
  const Slices<Space> corrected(context, data.cols(), words.rows());
  run_transpose(context, words, bits.view());
  sum_lines(context, lines, bits.stack(), syndrome.stack());
  for_each_lane(context, "bitloom::olsc::vote", data.cols(), words.rows(), lines.classes,
                Vote{lines, syndrome.stack(), bits.stack(), corrected.stack()});
  sum_lines(context, lines, bits.stack());
  run_transpose(context, corrected.view(), data);
  run_transpose(context, bits.view(), codewords);
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::olsc
