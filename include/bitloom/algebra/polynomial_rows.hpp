// Moving polynomials in and out of work space, and what takes one pass over them. All of it runs in constant time.
#pragma once

#include <bitloom/core/bytes.hpp>
#include <bitloom/core/polynomials.hpp>
#include <bitloom/core/stack.hpp>
#include <bitloom/kernels/operations.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Each polynomial takes its bits from a row of `length` bits, from `offset` on.
struct TakeLane {
  const Word* rows;
  Index stride;
  Index length;
  Index offset;
  Polynomials target;

  KOKKOS_FUNCTION void operator()(Index item, Index word) const {
    const Index end = smaller(length, offset + target.size);
    store(target[item] + word, lane_at<Wide<Word>>(rows + item * stride, end, offset + word * word_bits));
  }
};

/// The rows start at `first`, unless there is only one, which stands for all.
template <class Engine>
void take_rows(const Engine& engine, const Stack& rows, Index first, Index offset, const Polynomials& target) {
  const Index stride = rows.rows == 1 ? 0 : rows.stride;
  engine.each_lane(target.count, target.words(),
                   TakeLane{rows.data + first * stride, stride, rows.cols, offset, target});
}

/// Cuts them short, or fills them up with zeros, if the sizes differ.
template <class Engine>
void copy_polynomials(const Engine& engine, const Polynomials& source, const Polynomials& target) {
  engine.each_lane(target.count, target.words(), TakeLane{source.data, source.stride, source.size, 0, target});
}

template <class Engine>
void clear_polynomials(const Engine& engine, const Polynomials& target) {
  copy_polynomials(engine, target.resized(0), target);
}

struct GiveWord {
  Polynomials source;
  Stack rows;

  KOKKOS_FUNCTION void operator()(Index /*only*/, Index row, Index word, Word mask) const {
    store_masked(rows.row(0, row)[word], source[row][word], mask);
  }
};

template <class Engine>
void give_rows(const Engine& engine, const Polynomials& source, const Stack& rows, Index first) {
  const Stack part = rows.block(first, 0, source.count, source.size);
  engine.each_word(part, GiveWord{source, part});
}

/// The same field in each of several items, at any address.
struct ByteField {
  Byte* start;
  Index bytes;
  Index item_bytes;

  KOKKOS_FUNCTION Byte* operator[](Index item) const { return start + item * item_bytes; }
};

struct ReadLane {
  ByteField field;
  Polynomials target;

  KOKKOS_FUNCTION void operator()(Index item, Index word) const {
    using Lane = Wide<Word>;
    Word words[width_of<Lane>];
    for (Index i = 0; i < width_of<Lane>; ++i) words[i] = read_word(field[item], field.bytes, word + i);
    store(target[item] + word, load<Lane>(words) & bits_inside<Lane>(target.size, word));
  }
};

/// The memory behind it may hold narrower integers.
typedef Word AnyWord __attribute__((may_alias));  // NOLINT(modernize-use-using)

struct WriteLane {
  const void* words;
  Index stride;
  ByteField field;

  KOKKOS_FUNCTION void operator()(Index item, Index word) const {
    const Index end = smaller(word + width_of<Wide<Word>>, ceil_div(field.bytes, 8));
    for (Index w = word; w < end; ++w)
      write_word(field[item], field.bytes, w, static_cast<const AnyWord*>(words)[item * stride + w]);
  }
};

template <class Engine>
void read_polynomials(const Engine& engine, const ByteField& field, const Polynomials& target) {
  engine.each_lane(target.count, target.words(), ReadLane{field, target});
}

template <class Engine>
void write_polynomials(const Engine& engine, const Polynomials& source, const ByteField& field) {
  engine.each_lane(source.count, ceil_div(field.bytes, 8), WriteLane{source.data, source.stride, field});
}

struct WeighPolynomial {
  Polynomials source;
  Word* weights;
  Update update;

  KOKKOS_FUNCTION void operator()(Index item) const {
    Word weight = update == Update::add ? weights[item] : 0;
    const Word* words = source[item];
    for (Index w = 0, end = words_for(source.size); w < end; ++w) weight += count_ones(words[w]);
    weights[item] = weight;
  }
};

template <class Engine>
void weigh(const Engine& engine, const Polynomials& source, Word* weights, Update update = Update::assign) {
  engine.each(source.count, WeighPolynomial{source, weights, update});
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
