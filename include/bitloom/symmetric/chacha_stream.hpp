// The key stream of ChaCha20 (RFC 8439), a block for each lane, for host and device code.
#pragma once

#include <type_traits>

#include <bitloom/core/arithmetic.hpp>
#include <bitloom/core/unaligned.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::chacha {

inline constexpr Index key_bytes = 32;
inline constexpr Index nonce_bytes = 12;
inline constexpr Index block_bytes = 64;

/// Whether a message needs a counter past the last.
constexpr bool wraps(Half counter, Index bytes) { return ceil_div(bytes, block_bytes) > (Index{1} << 32) - counter; }

/// Section 2.1.
template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION void quarter_round(Lane& a, Lane& b, Lane& c, Lane& d) {
  d = rotate_left<16>(d ^ (a += b));
  b = rotate_left<12>(b ^ (c += d));
  d = rotate_left<8>(d ^ (a += b));
  b = rotate_left<7>(b ^ (c += d));
}

/// Section 2.3.
template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION void block_function(const Lane (&input)[16], Lane (&x)[16]) {
  BITLOOM_UNROLL
  for (int w = 0; w < 16; ++w) x[w] = input[w];
  BITLOOM_UNROLL_BY(2)
  for (int pair = 0; pair < 10; ++pair) {
    BITLOOM_UNROLL
    for (int i = 0; i < 4; ++i) quarter_round(x[i], x[4 + i], x[8 + i], x[12 + i]);
    BITLOOM_UNROLL
    for (int i = 0; i < 4; ++i) quarter_round(x[i], x[4 + (i + 1) % 4], x[8 + (i + 2) % 4], x[12 + (i + 3) % 4]);
  }
  BITLOOM_UNROLL
  for (int w = 0; w < 16; ++w) x[w] += input[w];
}

/// The first (`side` 0) or last two words of each quad of `a`, in turn with those of `b`.
template <int side>
struct WordsInTurn {
  KOKKOS_FUNCTION static constexpr int source(int i, int width) {
    return i / 4 * 4 + 2 * side + i % 4 / 2 + i % 2 * width;
  }
};

/// Adds key stream to messages. The ends of several share a vector, so an output is complete only after finish().
class Stream {
  using Lane = Wide<Half>;
  static constexpr int width = items_in<Lane>;
  using Vector = std::conditional_t<width == 1, Quad, Lane>;
  static constexpr int vectors_in_block = block_bytes / sizeof(Vector);

 public:
  KOKKOS_FORCEINLINE_FUNCTION void add(const Byte* key, const Byte* nonce, Half counter, const Byte* in, Byte* out,
                                       Index bytes) {
    const Quad front = load_within<Quad>(key, key_bytes, 0);
    const Quad back = load_within<Quad>(key, key_bytes, 16);
    // The first four spell "expand 32-byte k".
    Half words[16] = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574, front[0], front[1], front[2],
                      front[3],   back[0],    back[1],    back[2],    back[3],  counter};
    BITLOOM_UNROLL
    for (int w = 0; w < 3; ++w) words[13 + w] = load_within<Half>(nonce, nonce_bytes, Index{4} * w);

    Index done = 0;
    for (; bytes - done > width / 2 * block_bytes; done += width * block_bytes, words[12] += width) {
      prefetch_ahead<width * block_bytes>(in + done);
      Lane input[16];
      BITLOOM_UNROLL
      for (int w = 0; w < 16; ++w) input[w] = broadcast<Lane>(words[w]);
      input[12] += item_numbers<Lane>();
      Vector blocks[width * vectors_in_block];
      fill(input, blocks);
      add_stream(blocks, in + done, out + done, bytes - done);
    }
    for (; width > 1 && done < bytes; done += block_bytes, ++words[12]) {
      for (int w = 0; w < 16; ++w) inputs_[w][waiting_] = words[w];
      targets_[waiting_] = {in + done, out + done, bytes - done};
      if (++waiting_ == width) finish();
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION void finish() {
    if (width > 1 && waiting_ > 0) run_waiting();
  }

 private:
  struct Target {
    const Byte* in;
    Byte* out;
    Index bytes;
  };

  BITLOOM_NEVER_INLINE KOKKOS_FUNCTION void run_waiting() {
    Lane input[16];
    for (int w = 0; w < 16; ++w) input[w] = load<Lane>(inputs_[w]);
    Vector blocks[width * vectors_in_block];
    fill(input, blocks);
    for (int k = 0; k < waiting_; ++k) {
      Vector block[vectors_in_block];
      for (int v = 0; v < vectors_in_block; ++v) block[v] = blocks[k * vectors_in_block + v];
      add_stream(block, targets_[k].in, targets_[k].out, targets_[k].bytes);
    }
    waiting_ = 0;
  }

  /// The blocks of the lanes, one after another.
  template <class AnyLane, class AnyVector>
  KOKKOS_FORCEINLINE_FUNCTION static void fill(const AnyLane (&input)[16], AnyVector* blocks) {
    AnyLane x[16];
    block_function(input, x);
    if constexpr (std::is_integral_v<AnyLane>) {
      BITLOOM_UNROLL
      for (int q = 0; q < 4; ++q) blocks[q] = AnyVector{x[4 * q], x[4 * q + 1], x[4 * q + 2], x[4 * q + 3]};
    } else {
      // Quad l of rows[i][q] becomes quad q of block 4 l + i.
      AnyLane rows[4][4];
      BITLOOM_UNROLL
      for (int q = 0; q < 4; ++q) {
        rows[0][q] = shuffle<WordsInTurn<0>>(x[4 * q], x[4 * q + 1]);
        rows[1][q] = shuffle<WordsInTurn<0>>(x[4 * q + 2], x[4 * q + 3]);
        rows[2][q] = shuffle<WordsInTurn<1>>(x[4 * q], x[4 * q + 1]);
        rows[3][q] = shuffle<WordsInTurn<1>>(x[4 * q + 2], x[4 * q + 3]);
        exchange_items<2>(rows[0][q], rows[1][q]);
        exchange_items<2>(rows[2][q], rows[3][q]);
      }
      constexpr int quads = quads_in<AnyLane>;
      BITLOOM_UNROLL
      for (int i = 0; i < 4; ++i) {
        BITLOOM_UNROLL
        for (int v = 0; v < vectors_in_block; ++v) {
          transpose_quads(rows[i] + v * quads);
          BITLOOM_UNROLL
          for (int l = 0; l < quads; ++l) blocks[(4 * l + i) * vectors_in_block + v] = rows[i][v * quads + l];
        }
      }
    }
  }

  Half inputs_[16][width] = {};
  Target targets_[width];
  int waiting_ = 0;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::chacha
