// Decoding, for one thread. It all happens in the FFT's order, which the Benes network converts to and from.
#pragma once

#include <bitloom/algebra/benes.hpp>
#include <bitloom/algebra/berlekamp_massey.hpp>
#include <bitloom/algebra/fft.hpp>
#include <bitloom/core/secret.hpp>
#include <bitloom/mceliece/goppa.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::mceliece {

template <int m, int spacing = 1>
struct DecoderWork {
  FieldValues<m, spacing> values;
  Word bits[field_words<m> * spacing];
};

/// What decoding needs from a secret key.
template <int m>
class alignas(64) Decoder {
 public:
  KOKKOS_FUNCTION void prepare(const Shape& shape, const FftTables<m>& tables, const Byte* secret_key,
                               FieldValues<m>& work) {
    Fft<m>(tables).evaluate(read_polynomial<m>(secret_key + Shape::polynomial_at(), shape.t), 1, shape.t, work);
    invert_all(work, weights_);
    for (int w = 0; w < words; w += width_of<Lane>) weights_.set(w, square(weights_.template get<Lane>(w)));
    network_.read(secret_key + shape.switches_at());
    for (int w = 0; w < words; ++w)
      rejection_[w] = read_word(secret_key + shape.rejection_at(), shape.error_bytes(), w);
  }

  /// Sets `error` to the one that was sent and returns 1, or to the key's string s and returns 0.
  ///
  /// The standard accepts t roots whose syndrome is the received one. That is so exactly when the recurrence has the
  /// full length t: the syndrome S of a binary word has S' = S^2 mod g^2, which makes every error value 0 or 1, and a
  /// value of 0 would allow a shorter recurrence. So no second syndrome is needed.
  template <int spacing>
  KOKKOS_FUNCTION Word decode(const Shape& shape, const FftTables<m>& tables, const Byte* ciphertext,
                              DecoderWork<m, spacing>& work, Word* error) const {
    const Fft<m> fft(tables);
    for (Index w = 0; w < words; ++w) {
      work.bits[w * spacing] = read_word(ciphertext, shape.ciphertext_bytes(), w) & low_bits(shape.rows() - 64 * w);
    }
    network_.template backwards<spacing>(work.bits);
    for (int w = 0; w < words; w += width_of<Lane>) {
      const Lane received = load<Lane>(&work.bits[w * spacing]);
      for (int b = 0; b < m; ++b) store(&work.values.at(b, w), load<Lane>(&weights_.at(b, w)) & received);
    }

    Recurrence<m> locator = BerlekampMassey<m>(fft.power_sums(work.values), shape.t).run();
    fft.evaluate(locator.lower, locator.leading, shape.t, work.values);
    for (int w = 0; w < words; w += width_of<Lane>) {
      store(&work.bits[w * spacing], ~work.values.template get<Lane>(w).nonzero());
    }
    network_.template forwards<spacing>(work.bits);

    Word weight = 0;
    for (Index w = 0; w < words_for(shape.n); ++w) {
      work.bits[w * spacing] &= low_bits(shape.n - 64 * w);
      weight += count_ones(work.bits[w * spacing]);
    }
    const bool padded = has_padding(ciphertext[shape.ciphertext_bytes() - 1], shape.rows());
    const Word accepted = locator.full_length & mask_if_zero(weight ^ shape.t) & (padded ? 0 : all_ones);
    for (Index w = 0; w < words_for(shape.n); ++w) error[w] = choose(accepted, work.bits[w * spacing], rejection_[w]);
    wipe_on_host(locator);
    return accepted & 1;
  }

 private:
  using Lane = Wide<Word>;
  static constexpr int words = field_words<m>;

  /// 1 / g^2.
  FieldValues<m> weights_;
  BenesNetwork<m> network_;
  Word rejection_[words];
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::mceliece
