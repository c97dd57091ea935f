// Decoding one word on the host, for a prime q, where transposing it would waste all but one bit of each lane.
//
// The data are q rows of q bits. A class's checks are the sum of those rows, row x rotated by a x.
#pragma once

#include <algorithm>

#include <bitloom/core/polynomials.hpp>
#include <bitloom/olsc/sliced.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::olsc {

class RotatingDecoder {
 public:
  explicit RotatingDecoder(const Layout& layout)
      : lines_(layout.lines(layout.tables.data(), layout.columns.data())),
        q_(lines_.q),
        stride_(Polynomials::words_of(doubled_size(q_))),
        rows_((q_ + Index{2} * lines_.classes) * stride_) {}

  /// As correct_sliced. The outputs are zero at first.
  void correct(const Word* word, Word* data, Word* codeword) {
    for (Index i = 0; i < q_ + lines_.classes; ++i) read_row(word, i);
    sum_lines();
    for (Index c = 0; c < lines_.classes; ++c) {
      for (Index w = 0; w < words_for(q_); ++w) checks(c)[w] ^= row(q_ + c)[w] & low_bits(q_ - w * word_bits);
      double_row(checks(c));
    }
    for (Index x = 0; x < q_; ++x) vote(x);
    sum_lines();
    for (Index i = 0; i < q_ + lines_.classes; ++i) {
      const Word* bits = i < q_ ? row(i) : checks(i - q_);
      for (Index y = 0, position = i * q_; y < q_; ++y, ++position) {
        const Word bit = bits[y >> 6] >> (y & 63) & 1;
        codeword[lines_.columns[position] >> 6] |= bit << (lines_.columns[position] & 63);
        if (i < q_) data[position >> 6] |= bit << (position & 63);
      }
    }
  }

 private:
  using Lane = Wide<Word>;

  /// The data, the received checks, and the computed ones. Each is written out twice.
  Word* row(Index i) { return rows_.data() + i * stride_; }
  Word* checks(Index c) { return row(q_ + lines_.classes + c); }

  /// Overwrites all that follows the first q bits.
  void double_row(Word* bits) const {
    for (Index w = words_for(2 * q_) - 1; w >= 0; --w) {
      bits[w] = (bits[w] & low_bits(q_ - w * word_bits)) | bits_at(bits, q_, w * word_bits - q_);
    }
  }

  void read_row(const Word* word, Index i) {
    const Index* columns = lines_.columns + i * q_;
    for (Index w = 0; w < words_for(q_); ++w) {
      Word bits = 0;
      for (Index y = smaller(q_, (w + 1) * word_bits) - 1; y >= w * word_bits; --y) {
        bits = bits << 1 | (word[columns[y] >> 6] >> (columns[y] & 63) & 1);
      }
      row(i)[w] = bits;
    }
    double_row(row(i));
  }

  void sum_lines() {
    std::fill_n(checks(0), stride_, 0);
    for (Index x = 0; x < q_; ++x) {
      Word sum = 0;
      for (Index w = 0; w < words_for(q_); ++w) sum ^= row(x)[w] & low_bits(q_ - w * word_bits);
      checks(0)[x >> 6] |= mask_of_parity(sum) & bit_of(x);
    }
    for (Index c = 1; c < lines_.classes; ++c) {
      for (Index w = 0; w < words_for(q_); w += width_of<Lane>) {
        Lane sum{};
        for (Index x = 0; x < q_; ++x) sum ^= rotated(row(x) + w, lines_.falls[c * q_ + x]);
        store(checks(c) + w, sum);
      }
    }
  }

  struct FailedChecks {
    const Word* checks;
    const Element* rises;
    Index stride;
    Index q;
    Index count;

    KOKKOS_FORCEINLINE_FUNCTION Lane operator()(Index i) const {
      return i < count ? rotated(checks + i * stride, rises[i * q]) : Lane{};
    }
  };

  void vote(Index x) {
    // Class 0 has one line for the whole row, so it moves the threshold.
    const Word needed = lines_.classes / 2 + 1 - (checks(0)[x >> 6] >> (x & 63) & 1);
    for (Index w = 0; w < words_for(q_); w += width_of<Lane>) {
      Votes votes{};
      for (Index c = 1; c < lines_.classes; c += Votes::at_once) {
        votes.add(FailedChecks{checks(c) + w, lines_.rises + c * q_ + x, stride_, q_, lines_.classes - c});
      }
      store(row(x) + w, load<Lane>(row(x) + w) ^ votes.at_least(needed));
    }
    double_row(row(x));
  }

  Lines lines_;
  Index q_;
  Index stride_;
  SecretVector<Word> rows_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::olsc
