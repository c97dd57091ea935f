// Decapsulation. In a batch each ciphertext has a thread of its own, on the host and on a device alike.
#pragma once

#include <array>
#include <vector>

#include <bitloom/kem/port.hpp>
#include <bitloom/kernels/pieces.hpp>
#include <bitloom/mceliece/decoder.hpp>
#include <bitloom/mceliece/session_key.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::mceliece {

template <int m>
inline constexpr std::size_t decoder_stack_kibibytes = m == 12 ? 32 : 48;

template <int m>
void prepare_decoder(const Shape& shape, const Byte* secret_key, Decoder<m>& decoder) {
  call_and_wipe_stack<decoder_stack_kibibytes<m>>([&] {
    alignas(64) SecretStorage<FieldValues<m>> work;
    decoder.prepare(shape, fft_tables<m>, secret_key, work);
  });
}

template <int m>
void decapsulate_one(const Shape& shape, const Decoder<m>& decoder, const Byte* ciphertext, Byte* secret) {
  call_and_wipe_stack<decoder_stack_kibibytes<m>>([&] {
    alignas(64) SecretStorage<DecoderWork<m>> work;
    Secret<std::array<Word, field_words<m> + 1>> error;
    Word& tag = error.back();
    tag = decoder.decode(shape, fft_tables<m>, ciphertext, work, error.data());
    HashSessionKeys{shape, {error.data(), 1, shape.n, field_words<m>}, &tag, ciphertext, secret}.run<LoneHashLane>(0,
                                                                                                                   1);
  });
}

/// On a device the work of each 32 threads interleaves, so that they load adjacent words.
template <class Space>
inline constexpr int decoder_spacing = on_host<Space> ? 1 : 32;

template <int m, int spacing>
struct DecodeCiphertexts {
  Shape shape;
  const FftTables<m>* tables;
  const Decoder<m>* decoder;
  const Byte* ciphertexts;
  DecoderWork<m, spacing>* work;
  Stack errors;
  Word* tags;

  KOKKOS_FUNCTION void operator()(Index item) const {
    Word* own = spacing == 1 ? work->values.cells : work[item / spacing].values.cells + item % spacing;
    tags[item] = decoder->decode(shape, *tables, ciphertexts + item * shape.ciphertext_bytes(),
                                 *reinterpret_cast<DecoderWork<m, spacing>*>(own), errors.row(0, item));
  }
};

template <int m>
struct DecapsulationJob {
  static constexpr Index host_piece = 16;
  static constexpr KernelUse host_kernel{"decode", "bitsliced FFT"};

  Shape shape;
  const Decoder<m>* decoder;
  Port ciphertexts;
  Port secrets;

  template <class Space>
  struct Work {
    FftTables<m>* tables;
    DecoderWork<m, decoder_spacing<Space>>* decoding;
    Stack errors;
    Word* tags;
    Byte* ciphertexts;
    Byte* secrets;
  };

  template <class Space>
  Work<Space> work(Arena& arena, Index capacity) const {
    constexpr int spacing = decoder_spacing<Space>;
    return {arena.take<FftTables<m>>(1),
            arena.take<DecoderWork<m, spacing>>(on_host<Space> ? 1 : ceil_div(capacity, spacing)),
            Stack::in(arena, 1, capacity, shape.n),
            arena.take(capacity),
            ciphertexts.buffer(arena, capacity),
            secrets.buffer(arena, capacity)};
  }

  template <class Engine, class Space>
  void run(const Engine& engine, const Work<Space>& work, Index first, Index count) const {
    const Stack errors = work.errors.block(0, 0, count, shape.n);
    const Byte* received = ciphertexts.piece(work.ciphertexts, first);
    ciphertexts.fetch(engine, work.ciphertexts, first, count);
    engine.each(count,
                DecodeCiphertexts<m, decoder_spacing<Space>>{shape, engine.share(fft_tables<m>, work.tables), decoder,
                                                             received, work.decoding, errors, work.tags});
    hash_items(engine, count, HashSessionKeys{shape, errors, work.tags, received, secrets.piece(work.secrets, first)});
    secrets.deliver(engine, work.secrets, first, count);
  }
};

/// Bit i says whether ciphertext i has a padding bit set.
struct MalformedWord {
  Shape shape;
  Strings ciphertexts;
  Index count;

  KOKKOS_FUNCTION Word operator()(Index /*row*/, Index word) const {
    Word bits = 0;
    for (Index i = word * word_bits; i < smaller(count, (word + 1) * word_bits); ++i) {
      if (has_padding(ciphertexts.at(i)[shape.ciphertext_bytes() - 1], shape.rows())) bits |= bit_of(i);
    }
    return bits;
  }
};

/// `ciphertexts` is in the memory of `Where`, which is `Space` or the host. Fences.
template <class Where, class Space>
std::vector<Index> list_malformed(Context<Space>& context, const Shape& shape, const Strings& ciphertexts,
                                  Index count) {
  std::vector<Index> malformed;
  if (shape.rows() % 8 == 0) return malformed;
  const MalformedWord flags{shape, ciphertexts, count};
  std::vector<Word> words(words_for(count));
  if constexpr (on_host<Where>) {
    for (Index w = 0; w < std::ssize(words); ++w) words[w] = flags(0, w);
  } else {
    const ScratchMatrix<Space> row(context, 1, std::ssize(words) * word_bits);
    assign_words(context, "bitloom::mceliece::malformed", row, flags);
    copy_items<Host, Space>(context, words.data(), row.data(), std::ssize(words));
    context.fence();
  }
  for (Index w = 0; w < std::ssize(words); ++w) {
    for (Word bits = words[w]; bits != 0; bits &= bits - 1) malformed.push_back(w * word_bits + lowest_one(bits));
  }
  return malformed;
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::mceliece
