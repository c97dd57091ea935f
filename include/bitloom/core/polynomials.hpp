// Elements of GF(2)[x] / (x^size - 1) in work space, and reading rows of bits a vector at a time.
#pragma once

#include <cstdint>

#include <bitloom/core/arena.hpp>
#include <bitloom/core/mask.hpp>
#include <bitloom/core/stack.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Each has `words()` words, which are zero from bit `size` on.
struct Polynomials {
  Word* data = nullptr;
  Index size = 0;
  Index count = 0;
  /// Zero if one polynomial stands for all.
  Index stride = 0;

  /// Whole vectors, with a word to spare.
  KOKKOS_FUNCTION static constexpr Index words_of(Index bits) { return round_up(words_for(bits) + 1, widest_words); }

  static Polynomials in(Arena& arena, Index count, Index size) {
    return {arena.take(count * words_of(size)), size, count, words_of(size)};
  }

  static Polynomials repeating(const Word* words, Index count, Index size) {
    return {const_cast<Word*>(words), size, count, 0};
  }

  KOKKOS_FUNCTION Index words() const { return words_of(size); }
  KOKKOS_FUNCTION Word* operator[](Index item) const { return data + item * stride; }

  Polynomials items(Index first, Index how_many) const { return {(*this)[first], size, how_many, stride}; }
  Polynomials front(Index how_many) const { return items(0, how_many); }

  Stack stack() const { return {data, count, size, stride}; }

  /// The same memory, for polynomials that are no larger.
  Polynomials resized(Index smaller_size) const { return {data, smaller_size, count, stride}; }
};

/// The positions of the ones in each of several sparse polynomials. Those listed twice cancel.
struct Supports {
  const std::uint32_t* data;
  Index weight;
  /// Zero if one list stands for all.
  Index stride = 0;
  /// The position that stands for x^0. Those below it, or a polynomial's size or more above it, stand for nothing.
  Index first = 0;

  KOKKOS_FUNCTION std::uint32_t power(Index item, Index i) const {
    return data[item * stride + i] - static_cast<std::uint32_t>(first);
  }
};

/// Which bits of the lane at `word` lie in a row of `length` bits.
template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION Lane bits_inside(Index length, Index word) {
  if ((word + width_of<Lane>)*word_bits <= length) return ~Lane{};
  const Lane past_end = item_numbers<Lane>() + static_cast<Word>(word - (length >> 6));
  return mask_if_negative(past_end) | (mask_if_zero(past_end) & low_bits(length & 63));
}

/// The bits from `shift`, which is below 64 and may be secret. Reads one word more than the lane has.
template <class Lane, class Shift>
KOKKOS_FORCEINLINE_FUNCTION Lane load_shifted(const Word* row, Shift shift) {
  return load<Lane>(row) >> shift | load<Lane>(row + 1) << 1 << (63 - shift);
}

/// As bits_at, for a whole lane.
template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION Lane lane_at(const Word* row, Index length, Index offset) {
  constexpr Index lane_bits = width_of<Lane> * word_bits;
  if (offset >= 0 && offset + lane_bits + word_bits <= length)
    return load_shifted<Lane>(row + (offset >> 6), offset & 63);
  if (offset <= -lane_bits || offset >= length) return Lane{};
  Word words[width_of<Lane>];
  for (Index i = 0; i < width_of<Lane>; ++i) words[i] = bits_at(row, length, offset + i * word_bits);
  return load<Lane>(words);
}

/// Part of a polynomial written out twice, in which each rotation of it is a run of bits.
template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION Lane doubled_at(const Word* polynomial, Index size, Index word) {
  const Lane second = lane_at<Lane>(polynomial, size, word * word_bits - size);
  return word * word_bits < size ? second | load<Lane>(polynomial + word) : second;
}

/// The size that gives doubled polynomials room for any rotation to be read in whole vectors.
KOKKOS_INLINE_FUNCTION constexpr Index doubled_size(Index size) {
  return (2 * Polynomials::words_of(size) - 1) * word_bits;
}

struct DoubleLane {
  Polynomials source;
  Polynomials doubled;

  KOKKOS_FUNCTION void operator()(Index item, Index word) const {
    store(doubled[item] + word, doubled_at<Wide<Word>>(source[item], source.size, word));
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
