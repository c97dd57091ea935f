// A Benes network on 2^m bits. Layer i has the gap 2^min(i, 2m - 2 - i), and its switches are stored in the order of
// their lower ends, as in Classic McEliece's secret key.
#pragma once

#include <bitloom/algebra/field.hpp>
#include <bitloom/core/bytes.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

template <int m>
class BenesNetwork {
 public:
  static constexpr int layers = 2 * m - 1;
  static constexpr int words = field_words<m>;
  static constexpr Index layer_bytes = Index{4} * words;

  KOKKOS_FUNCTION void read(const Byte* switches) {
    for (int layer = 0; layer < layers; ++layer, switches += layer_bytes) {
      Word* masks = masks_[layer];
      const int gap = gap_of(layer);
      for (Index w = 0; w < words / 2; ++w) {
        const Word bits = read_word(switches, layer_bytes, w);
        if (gap >= word_bits) {
          masks[w] = bits;
        } else {
          masks[2 * w] = bits & low_bits(32);
          masks[2 * w + 1] = bits >> 32;
        }
      }
      for (int distance = 16; distance >= gap; distance /= 2) {
        const Word kept = lower_halves(distance);
        for (int w = 0; w < words; ++w) masks[w] = (masks[w] | masks[w] << distance) & kept;
      }
    }
  }

  /// Bit j becomes what bit pi(j) was. The words are `spacing` apart.
  template <int spacing>
  KOKKOS_FUNCTION void forwards(Word* bits) const {
    for (int layer = 0; layer < layers; ++layer) apply<spacing>(layer, bits);
  }

  template <int spacing>
  KOKKOS_FUNCTION void backwards(Word* bits) const {
    for (int layer = layers - 1; layer >= 0; --layer) apply<spacing>(layer, bits);
  }

 private:
  using Lane = Wide<Word>;

  KOKKOS_FUNCTION static int gap_of(int layer) { return 1 << (layer < m ? layer : layers - 1 - layer); }

  template <int spacing>
  KOKKOS_FUNCTION void apply(int layer, Word* bits) const {
    const int gap = gap_of(layer);
    if (gap >= word_bits * width_of<Lane>) return swap_words<Lane, spacing>(masks_[layer], bits, gap / 64);
    if (gap >= word_bits) return swap_words<Word, spacing>(masks_[layer], bits, gap / 64);
    for (Index w = 0; w < words; w += width_of<Lane>) {
      const Lane x = load<Lane>(bits + w * spacing);
      const Lane change = (x ^ x >> gap) & load<Lane>(masks_[layer] + w);
      store(bits + w * spacing, x ^ change ^ change << gap);
    }
  }

  template <class Part, int spacing>
  KOKKOS_FUNCTION static void swap_words(const Word* masks, Word* bits, Index gap) {
    for (Index pair = 0; pair < words / 2; pair += width_of<Part>) {
      Word* low = bits + (2 * pair - (pair & (gap - 1))) * spacing;
      Word* high = low + gap * spacing;
      const Part change = (load<Part>(low) ^ load<Part>(high)) & load<Part>(masks + pair);
      store(low, load<Part>(low) ^ change);
      store(high, load<Part>(high) ^ change);
    }
  }

  /// Where the gap is inside a word, each switch's bit lies at its lower end.
  Word masks_[layers][words];
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
