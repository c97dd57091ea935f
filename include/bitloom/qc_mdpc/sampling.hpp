// Drawing keys and errors, on the host. Seeded results depend on every step here; docs/qc-mdpc.md specifies them.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <bitloom/core/entropy.hpp>
#include <bitloom/core/secret.hpp>
#include <bitloom/qc_mdpc/invertible.hpp>
#include <bitloom/qc_mdpc/parameters.hpp>
#include <bitloom/symmetric/shake.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::mdpc {

/// The positions of the ones in a block, in rising order; or those of several blocks, one after another.
using Support = SecretVector<std::uint32_t>;

/// SHAKE256 of the label and 32 bytes from `random`.
template <RandomSource Random>
Shake256 open_stream(std::string_view label, Random& random) {
  SecretBytes<32> seed;
  random(std::span<std::uint8_t>(seed));
  Shake256 stream;
  stream.absorb(label).absorb(seed);
  return stream;
}

/// A uniform number in 0..largest, which is below 2^32.
inline Index draw_up_to(Shake256& stream, Index largest) {
  const Word mask = std::bit_ceil(static_cast<Word>(largest) + 1) - 1;
  SecretBytes<4> bytes;
  while (true) {
    stream.squeeze(bytes);
    const Word word = Word{bytes[0]} | Word{bytes[1]} << 8 | Word{bytes[2]} << 16 | Word{bytes[3]} << 24;
    const auto value = static_cast<Index>(word & mask);
    if (value <= largest) return value;
  }
}

/// A uniform row of `length` bits and that `weight`, by Floyd's algorithm, which takes one number for each one.
inline SecretVector<Word> draw_row(Shake256& stream, Index length, Index weight) {
  SecretVector<Word> row(words_for(length));
  for (Index last = length - weight; last < length; ++last) {
    const Index drawn = draw_up_to(stream, last);
    const Index position = (row[drawn / word_bits] & bit_of(drawn)) == 0 ? drawn : last;
    row[position / word_bits] |= bit_of(position);
  }
  return row;
}

inline Support draw_block(Shake256& stream, Index size, Index weight) {
  const SecretVector<Word> row = draw_row(stream, size, weight);
  Support support;
  support.reserve(weight);
  for (Index word = 0; word < std::ssize(row); ++word) {
    for (Word bits = row[word]; bits != 0; bits &= bits - 1) {
      support.push_back(static_cast<std::uint32_t>(word * word_bits + lowest_one(bits)));
    }
  }
  return support;
}

inline Support draw_invertible_block(Shake256& stream, Index size, Index weight) {
  constexpr int most_draws = 1000;
  for (int draw = 0; draw < most_draws; ++draw) {
    Support support = draw_block(stream, size, weight);
    if (is_invertible(support, size)) return support;
  }
  throw Error("QC-MDPC found no invertible block of size " + std::to_string(size) + " and weight " +
              std::to_string(weight) + " in " + std::to_string(most_draws) + " draws");
}

inline Support draw_blocks(Shake256& stream, const qc_mdpc::Parameters& parameters) {
  Support supports;
  supports.reserve(parameters.weight());
  for (Index block = 0; block < parameters.blocks(); ++block) {
    const auto draw = block + 1 < parameters.blocks() ? draw_block : draw_invertible_block;
    const Support support = draw(stream, parameters.block_size(), parameters.block_weight(block));
    supports.insert(supports.end(), support.begin(), support.end());
  }
  return supports;
}

/// The supports of all the blocks of a secret key, of which the last is invertible.
template <RandomSource Random>
Support draw_key(const qc_mdpc::Parameters& parameters, Random& random) {
  Shake256 stream = open_stream("bitloom qc-mdpc key", random);
  return draw_blocks(stream, parameters);
}

/// The error of one ciphertext, as a packed row.
template <RandomSource Random>
SecretVector<Word> draw_error(const qc_mdpc::Parameters& parameters, Random& random) {
  Shake256 stream = open_stream("bitloom qc-mdpc error", random);
  return draw_row(stream, parameters.ciphertext_bits(), parameters.errors());
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::mdpc
