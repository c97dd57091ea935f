// Products in GF(2)[x] / (x^size - 1), in constant time.
#pragma once

#include <string_view>

#include <bitloom/core/polynomials.hpp>
#include <bitloom/kernels/carryless.hpp>
#include <bitloom/kernels/engine.hpp>
#include <bitloom/kernels/karatsuba.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// (a, b, c, update), three Polynomials: c = a b or c += a b, for each item of c. It may be a factor too.
struct CyclicMultiply {
  static constexpr std::string_view name = "cyclic multiply";
};

#if defined(BITLOOM_BACKEND_SIMD) && defined(BITLOOM_HAS_CARRYLESS)
using HostCarryless = simd::Carryless;
#else
using HostCarryless = PortableCarryless;
#endif

inline constexpr KernelUse host_cyclic_product{CyclicMultiply::name, HostCarryless::name};

/// Adds two rows, each from an offset of its own.
struct FoldLane {
  Polynomials first;
  Index first_offset;
  Polynomials second;
  Index second_offset;
  Polynomials target;
  Update update;

  KOKKOS_FUNCTION void operator()(Index item, Index word) const {
    using Lane = Wide<Word>;
    const Lane sum = lane_at<Lane>(first[item], first.size, first_offset + word * word_bits) ^
                     lane_at<Lane>(second[item], second.size, second_offset + word * word_bits);
    const Lane before = update == Update::add ? load<Lane>(target[item] + word) : Lane{};
    store(target[item] + word, before ^ (sum & bits_inside<Lane>(target.size, word)));
  }
};

/// Holds the work space for products up to some size.
template <class Space, class Multiplier = HostCarryless>
class CyclicProduct {
 public:
  CyclicProduct(Arena& arena, Index size)
      : karatsuba_(arena, words_for(size)), whole_(arena.take(Karatsuba<Multiplier>::product_words(words_for(size)))) {}

  void operator()(const CallingThread& engine, const Polynomials& a, const Polynomials& b, const Polynomials& c,
                  Update update = Update::assign) const {
    const Index words = words_for(c.size);
    const Polynomials whole = Polynomials::repeating(whole_, 1, 2 * words * word_bits);
    for (Index item = 0; item < c.count; ++item) {
      if (a[item] == b[item]) {
        Karatsuba<Multiplier>::square(a[item], words, whole_);
      } else {
        karatsuba_.multiply(a[item], b[item], words, whole_);
      }
      engine.each_lane(1, c.words(), FoldLane{whole, 0, whole, c.size, c.items(item, 1), update});
    }
  }

 private:
  Karatsuba<Multiplier> karatsuba_;
  Word* whole_;
};

template <class Space, class Multiplier>
  requires(!on_host<Space>)
class CyclicProduct<Space, Multiplier> {
 public:
  CyclicProduct(Arena& /*arena*/, Index /*size*/) {}

  void operator()(const OnDevice<Space>& engine, const Polynomials& a, const Polynomials& b, const Polynomials& c,
                  Update update = Update::assign) const {
    if (c.count > 0) dispatch<CyclicMultiply>(Backends{}, engine.context(), a, b, c, update);
  }
};

/// The cyclic product is the middle third of a times the doubled b. This makes one of its columns of words.
struct SumColumn {
  Polynomials a;
  Polynomials doubled;
  Polynomials lower;
  Polynomials upper;

  KOKKOS_FUNCTION void operator()(Index item, Index word) const {
    const Index column = (a.size >> 6) - 1 + word;
    const Word* left = a[item];
    const Word* right = doubled[item] + column;
    const auto terms = static_cast<int>(smaller(words_for(a.size), column + 1));
    CarrylessSum sum;
    for (int i = 0; i < terms; ++i) sum.add(left[i], right[-i]);
    lower[item][word] = sum.lower_word();
    upper[item][word] = sum.upper_word();
  }
};

template <class Space>
  requires(!on_host<Space>)
struct Kernel<Portable, CyclicMultiply, Space> {
  static constexpr std::string_view name = "integer products";

  static bool try_run(Context<Space>& context, const Polynomials& a, const Polynomials& b, const Polynomials& c,
                      Update update) {
    const Index columns = words_for(c.size) + 2;
    const Index doubled_words = Polynomials::words_of(doubled_size(c.size));
    const Scratch<Word, Space> work(context, c.count * (2 * columns + doubled_words));
    const Polynomials doubled{work.data(), doubled_size(c.size), c.count, doubled_words};
    const Polynomials lower{doubled[c.count], columns * word_bits, c.count, columns};
    const Polynomials upper{lower[c.count], columns * word_bits, c.count, columns};
    const OnDevice engine(context);
    engine.each_lane(c.count, doubled_words, DoubleLane{b, doubled});
    engine.each_lane(c.count, columns, SumColumn{a, doubled, lower, upper});
    engine.each_lane(c.count, c.words(), FoldLane{lower, word_bits + c.size % 64, upper, c.size % 64, c, update});
    return true;
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
