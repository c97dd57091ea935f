// The kernels of a bit-flipping pass. Both add up rotations of a row, one for each position of a sparse block, and
// read them from a copy of the row written out twice. The secret positions steer addresses.
#pragma once

#include <cstdint>

#include <bitloom/core/launch.hpp>
#include <bitloom/core/view.hpp>
#include <bitloom/kernels/elementwise.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::mdpc {

/// The neighbouring words that one call works on: a cache line on the host, where the loops become vector
/// instructions, and one word on a device.
template <class Space>
struct Run {
  static constexpr Index length = on_host<Space> ? 8 : 1;

  Word words[length];

  static KOKKOS_FORCEINLINE_FUNCTION Run filled(Word value) {
    Run run;
    for (Word& word : run.words) word = value;
    return run;
  }

  /// The bits of `row` from `offset`. Reads one word more than the run's length.
  static KOKKOS_FORCEINLINE_FUNCTION Run load(const Word* row, Index offset) {
    const Word* source = row + (offset >> 6);
    const Index down = offset & 63;
    Run run;
    for (Index w = 0; w < length; ++w) run.words[w] = source[w] >> down | source[w + 1] << 1 << (63 - down);
    return run;
  }

  KOKKOS_FORCEINLINE_FUNCTION void operator^=(const Run& other) {
    for (Index w = 0; w < length; ++w) words[w] ^= other.words[w];
  }

  /// Adds `a` and `b` to this run, each bit by itself, and returns the carries.
  KOKKOS_FORCEINLINE_FUNCTION Run add(const Run& a, const Run& b) {
    Run carries;
    for (Index w = 0; w < length; ++w) {
      const Word odd = a.words[w] ^ b.words[w];
      carries.words[w] = (a.words[w] & b.words[w]) | (odd & words[w]);
      words[w] ^= odd;
    }
    return carries;
  }

  /// Writes as much of the run as lies in `out`.
  KOKKOS_FORCEINLINE_FUNCTION void store(MatrixView<Space> out, Index row, Index first_col) const {
    for (Index w = 0; w < length; ++w) {
      const Index col = first_col + w * word_bits;
      if (col < out.cols()) store_masked(out.row(row)[col >> 6], words[w], low_bits(out.cols() - col));
    }
  }
};

template <class Space>
inline constexpr Index run_bits = Run<Space>::length * word_bits;

/// The columns of a doubled row: enough for any run to be loaded from up to `size` columns further on.
template <class Space>
constexpr Index doubled_cols(Index size) {
  return round_up(size, word_bits) + round_up(size, run_bits<Space>) + word_bits;
}

template <class Space>
struct DoubledWord {
  ConstMatrixView<Space> a;

  KOKKOS_FUNCTION Word operator()(Index row, Index word) const {
    return bits_at(a.row(row), a.cols(), word * word_bits) | bits_at(a.row(row), a.cols(), word * word_bits - a.cols());
  }
};

/// One circulant block, in the memory of the space.
struct Block {
  const std::uint32_t* support;
  Index weight;
  /// In 1..weight.
  Index threshold;
};

/// Bit j of a block's row of `flips` is set if at least its threshold of the syndrome bits j + support[i] are.
///
/// The counters are bit-sliced, and start at a power of two less the threshold: the answer is whether they overflow.
template <class Space>
struct ChooseFlips {
  using Bits = Run<Space>;
  static constexpr int most_high_planes = 29;

  const Block* blocks;
  const Word* doubled_syndrome;
  MatrixView<Space> flips;
  Index runs;

  KOKKOS_FUNCTION void operator()(Index index) const {
    const Block block = blocks[index / runs];
    const Index col = index % runs * run_bits<Space>;
    const auto start_plane = [&](int plane) {
      return Bits::filled((-block.threshold >> plane & 1) != 0 ? all_ones : 0);
    };
    const Bits none = Bits::filled(0);
    const auto checks = [&](Index i) {
      return i < block.weight ? Bits::load(doubled_syndrome, col + block.support[i]) : none;
    };

    Bits ones = start_plane(0);
    Bits twos = start_plane(1);
    Bits high[most_high_planes];
    int high_planes = 0;
    for (; block.weight >> (high_planes + 2) != 0; ++high_planes) high[high_planes] = start_plane(high_planes + 2);

    Bits overflowed = none;
    for (Index i = 0; i < block.weight; i += 4) {
      const Bits first_pair = ones.add(checks(i), checks(i + 1));
      const Bits second_pair = ones.add(checks(i + 2), checks(i + 3));
      Bits carries = twos.add(first_pair, second_pair);
      for (int plane = 0; plane < high_planes; ++plane) carries = high[plane].add(carries, none);
      overflowed ^= carries;
    }
    overflowed.store(flips, index / runs, col);
  }
};

/// syndrome += the sum over the blocks of each one's flips times its polynomial.
template <class Space>
struct UpdateSyndrome {
  const Block* blocks;
  const Word* doubled_syndrome;
  ConstMatrixView<Space> doubled_flips;
  MatrixView<Space> syndrome;

  KOKKOS_FUNCTION void operator()(Index run) const {
    const Index col = run * run_bits<Space>;
    auto sum = Run<Space>::load(doubled_syndrome, col);
    for (Index row = 0; row < doubled_flips.rows(); ++row) {
      const Block block = blocks[row];
      for (Index i = 0; i < block.weight; ++i) {
        sum ^= Run<Space>::load(doubled_flips.row(row), col + syndrome.cols() - block.support[i]);
      }
    }
    sum.store(syndrome, 0, col);
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::mdpc
