// Encapsulation. One ciphertext is a pass over the public key's bytes; a batch is one product.
#pragma once

#include <array>
#include <span>

#include <bitloom/kem/port.hpp>
#include <bitloom/kernels/pieces.hpp>
#include <bitloom/mceliece/encode.hpp>
#include <bitloom/mceliece/error_sampler.hpp>
#include <bitloom/mceliece/session_key.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::mceliece {

template <int m, class Random>
void encapsulate_one(const Shape& shape, const Byte* public_key, Byte* ciphertext, Byte* secret, Random& random) {
  call_and_wipe_stack<12>([&] {
    ErrorSampler<m> sampler;
    Secret<std::array<Word, field_words<m> / 2>> words;
    const int candidates = ErrorSampler<m>::candidates_per_try(shape);
    while (!sampler.done()) {
      random(std::span(reinterpret_cast<Byte*>(words.data()), Index{2} * candidates));
      sampler.take(shape, candidates, words.data(), 1);
    }
    Secret<std::array<Word, field_words<m>>> error;
    sampler.write(shape, error.data());
    Word syndrome[field_words<m>];
    encode(shape, public_key, error.data(), syndrome);
    write_words(ciphertext, shape.ciphertext_bytes(), syndrome);
    HashSessionKeys<Word>{shape, {error.data(), 1, shape.n, field_words<m>}, nullptr, ciphertext, secret}(0);
  });
}

/// A batch multiplies the errors by the transpose of [I | T] from this column on, where the tensor cores can start.
KOKKOS_INLINE_FUNCTION constexpr Index first_multiplied_column(const Shape& shape) { return shape.rows() / 128 * 128; }

template <int m, class Lane>
struct DrawErrors {
  Shape shape;
  const BatchSeed* seed;
  Index first_item;
  Stack errors;
  Stack syndromes;

  Index calls() const { return ceil_div(errors.rows, width_of<Lane>); }

  KOKKOS_FUNCTION void operator()(Index group) const {
    constexpr int block_words = ShakeLanes<Lane>::block_words;
    const Index first = group * width_of<Lane>;
    const Index count = smaller(width_of<Lane>, errors.rows - first);
    ShakeLanes<Lane> streams = seed->streams<Lane>(first_item + first);
    ErrorSampler<m> samplers[width_of<Lane>];
    Word block[block_words][width_of<Lane>];
    for (bool done = false; !done;) {
      streams.squeeze(block);
      done = true;
      for (Index i = 0; i < count; ++i) {
        samplers[i].take(shape, 4 * block_words, &block[0][0] + i, width_of<Lane>);
        done = done && samplers[i].done();
      }
    }
    wipe_on_host(block);
    for (Index i = 0; i < count; ++i) {
      Word* error = errors.row(0, first + i);
      samplers[i].write(shape, error);
      for (Index w = 0; w < syndromes.row_words(); ++w) {
        syndromes.row(0, first + i)[w] = 64 * w < first_multiplied_column(shape) ? error[w] : 0;
      }
    }
  }
};

struct WriteCiphertextWord {
  Stack syndromes;
  Byte* ciphertexts;
  Index size;

  KOKKOS_FUNCTION void operator()(Index /*only*/, Index row, Index word, Word mask) const {
    write_word(ciphertexts + row * size, size, word, syndromes.row(0, row)[word] & mask);
  }
};

template <int m>
struct EncapsulationJob {
  static constexpr Index host_piece = 512;

  Shape shape;
  const BatchSeed& seed;
  /// The transpose of [I | T], from first_multiplied_column.
  Stack key;
  Port ciphertexts;
  Port secrets;

  struct Work {
    BatchSeed* seed;
    Stack errors;
    Stack syndromes;
    Byte* ciphertexts;
    Byte* secrets;
  };

  template <class Space>
  Work work(Arena& arena, Index capacity) const {
    return {arena.take<BatchSeed>(1), Stack::in(arena, 1, capacity, shape.n),
            Stack::in(arena, 1, capacity, shape.rows()), ciphertexts.buffer(arena, capacity),
            secrets.buffer(arena, capacity)};
  }

  template <class Engine>
  void run(const Engine& engine, const Work& work, Index first, Index count) const {
    using Lane = HashLane<typename Engine::Space>;
    const Stack errors = work.errors.block(0, 0, count, shape.n);
    const Stack syndromes = work.syndromes.block(0, 0, count, shape.rows());
    const DrawErrors<m, Lane> draw{shape, engine.share(seed, work.seed), first, errors, syndromes};
    engine.each(draw.calls(), draw);
    engine.multiply(errors.block(0, first_multiplied_column(shape), count, key.rows), key, syndromes, Update::add);
    Byte* sent = ciphertexts.piece(work.ciphertexts, first);
    engine.each_word(syndromes, WriteCiphertextWord{syndromes, sent, shape.ciphertext_bytes()});
    const HashSessionKeys<Lane> hash{shape, errors, nullptr, sent, secrets.piece(work.secrets, first)};
    engine.each(hash.calls(), hash);
    ciphertexts.deliver(engine, work.ciphertexts, first, count);
    secrets.deliver(engine, work.secrets, first, count);
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::mceliece
