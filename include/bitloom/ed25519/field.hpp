// The field of 2^255 - 19, an element for each lane. An element's type says how large its limbs may be, so the compiler
// places the carries, and only those that are needed.
#pragma once

#include <type_traits>

#include <bitloom/core/mask.hpp>
#include <bitloom/kernels/groups.hpp>
#include <bitloom/kernels/limbs.hpp>
#if defined(BITLOOM_BACKEND_SIMD) && defined(__AVX512IFMA__) && !defined(BITLOOM_ON_DEVICE)
#include <bitloom/simd/ifma.hpp>
#define BITLOOM_HAS_IFMA
#endif

namespace bitloom::inline BITLOOM_ISA::detail::curve {

/// Two lanes of ten limbs are slower than one of five.
using HostLane = std::conditional_t<(vector_bytes >= 32), Wide<Word>, Word>;

#ifdef BITLOOM_ON_DEVICE
template <class Lane>
using FormOf = TenLimbs<Lane>;
#elif defined(BITLOOM_HAS_IFMA)
template <class Lane>
using FormOf = std::conditional_t<std::is_integral_v<Lane>, FiveLimbs, simd::IfmaLimbs>;
#else
template <class Lane>
using FormOf = std::conditional_t<std::is_integral_v<Lane>, FiveLimbs, TenLimbs<Lane>>;
#endif

template <class Space>
inline constexpr KernelUse kernel{"curve", on_host<Space> ? FormOf<HostLane>::name : TenLimbs<Word>::name};

/// A number of 256 bits.
template <class Lane>
using Bits256 = LaneWords<Lane, 4>;

template <class Form, int magnitude = 1>
struct Element {
  typename Form::Number limbs;
};

template <class Form>
KOKKOS_INLINE_FUNCTION constexpr auto limb_mask(int i) {
  return static_cast<ItemOf<typename Form::Limb>>(low_bits(limb_width(Form::count, i)));
}

/// Bit 255 is ignored.
template <class Form>
KOKKOS_FORCEINLINE_FUNCTION Element<Form> element_of(const Bits256<typename Form::Lane>& number) {
  Element<Form> a;
  BITLOOM_UNROLL
  for (int i = 0; i < Form::count; ++i) {
    a.limbs[i] = static_cast<typename Form::Limb>(
        bits_of<4>(number.words, limb_start(Form::count, i), limb_width(Form::count, i)));
  }
  return a;
}

/// The same in every lane.
template <class Form>
KOKKOS_FORCEINLINE_FUNCTION Element<Form> constant(Word w0, Word w1 = 0, Word w2 = 0, Word w3 = 0) {
  using Lane = typename Form::Lane;
  return element_of<Form>({{broadcast<Lane>(w0), broadcast<Lane>(w1), broadcast<Lane>(w2), broadcast<Lane>(w3)}});
}

template <class Form, int A, int B>
KOKKOS_FORCEINLINE_FUNCTION Element<Form, A + B> operator+(const Element<Form, A>& a, const Element<Form, B>& b) {
  Element<Form, A + B> sum;
  BITLOOM_UNROLL
  for (int i = 0; i < Form::count; ++i) sum.limbs[i] = a.limbs[i] + b.limbs[i];
  return sum;
}

/// A multiple of the prime keeps each limb from going below zero.
template <class Form, int B>
KOKKOS_FORCEINLINE_FUNCTION Element<Form, B + 1> operator-(const Element<Form, B>& b) {
  Element<Form, B + 1> negative;
  BITLOOM_UNROLL
  for (int i = 0; i < Form::count; ++i)
    negative.limbs[i] = (B + 1) * (limb_mask<Form>(i) - (i == 0 ? 18 : 0)) - b.limbs[i];
  return negative;
}

template <class Form, int A, int B>
KOKKOS_FORCEINLINE_FUNCTION Element<Form, A + B + 1> operator-(const Element<Form, A>& a, const Element<Form, B>& b) {
  return a + -b;
}

template <class Form, int A>
KOKKOS_FORCEINLINE_FUNCTION Element<Form> tight(const Element<Form, A>& a) {
  static_assert(A < 32, "a limb would overflow");
  if constexpr (A == 1) {
    return a;
  } else {
    constexpr int last = Form::count - 1;
    Element<Form> result;
    result.limbs[0] = (a.limbs[0] & limb_mask<Form>(0)) + times_19(a.limbs[last] >> limb_width(Form::count, last));
    BITLOOM_UNROLL
    for (int i = 1; i <= last; ++i)
      result.limbs[i] = (a.limbs[i] & limb_mask<Form>(i)) + (a.limbs[i - 1] >> limb_width(Form::count, i - 1));
    return result;
  }
}

template <int limit, class Form, int A>
KOKKOS_FORCEINLINE_FUNCTION auto within(const Element<Form, A>& a) {
  if constexpr (A <= limit) {
    return a;
  } else {
    return tight(a);
  }
}

/// For a factor of several products, which would otherwise each carry it.
template <class Form, int A>
KOKKOS_FORCEINLINE_FUNCTION auto factor(const Element<Form, A>& a) {
  return within<Form::left_limit>(a);
}

template <class Form, int A, int B>
KOKKOS_FORCEINLINE_FUNCTION Element<Form> operator*(const Element<Form, A>& a, const Element<Form, B>& b) {
  if constexpr (A < B) {
    return b * a;
  } else if constexpr (A > Form::left_limit) {
    return tight(a) * b;
  } else if constexpr (B > Form::right_limit) {
    return a * tight(b);
  } else {
    return {Form::multiply(a.limbs, b.limbs)};
  }
}

template <class Form, int A>
KOKKOS_FORCEINLINE_FUNCTION Element<Form> square(const Element<Form, A>& a) {
  if constexpr (A > Form::right_limit) {
    return square(tight(a));
  } else {
    return {Form::square(a.limbs)};
  }
}

template <class Form, int A, int B>
KOKKOS_FORCEINLINE_FUNCTION auto either(typename Form::Lane mask, const Element<Form, A>& if_set,
                                        const Element<Form, B>& if_clear) {
  Element<Form, (A > B ? A : B)> chosen;
  BITLOOM_UNROLL
  for (int i = 0; i < Form::count; ++i)
    chosen.limbs[i] = choose(static_cast<typename Form::Limb>(mask), if_set.limbs[i], if_clear.limbs[i]);
  return chosen;
}

/// The one representative below the prime.
template <class Form>
BITLOOM_NEVER_INLINE KOKKOS_FUNCTION Bits256<typename Form::Lane> number_of(Element<Form> a) {
  using Lane = typename Form::Lane;
  // It is below twice the prime, and reaches that just if adding 19 carries into bit 255.
  auto reaches = broadcast<Lane>(Word{19});
  BITLOOM_UNROLL
  for (int i = 0; i < Form::count; ++i) reaches = (reaches + a.limbs[i]) >> limb_width(Form::count, i);
  Lane carried = times_19(reaches);
  Bits256<Lane> number{};
  BITLOOM_UNROLL
  for (int i = 0; i < Form::count; ++i) {
    carried += a.limbs[i];
    insert_bits<4>(number.words, limb_start(Form::count, i), limb_width(Form::count, i),
                   carried & Word{limb_mask<Form>(i)});
    carried >>= limb_width(Form::count, i);
  }
  return number;
}

template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION Lane mask_if_same(const Bits256<Lane>& a, const Bits256<Lane>& b) {
  return mask_if_zero((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]));
}

template <class Form, int A>
KOKKOS_FORCEINLINE_FUNCTION auto mask_if_nought(const Element<Form, A>& a) {
  return mask_if_same(number_of(tight(a)), {});
}

/// a^(2^times) b.
template <class Form>
BITLOOM_NEVER_INLINE KOKKOS_FUNCTION Element<Form> squared_times(Element<Form> a, int times, Element<Form> b) {
  BITLOOM_UNROLL_BY(1)
  for (int i = 0; i < times; ++i) a = square(a);
  return a * b;
}

/// a^(2^252 - 3), which is the power (p - 5) / 8.
template <class Form>
KOKKOS_FUNCTION Element<Form> almost_root(const Element<Form>& a) {
  // `run` is a^(2^n - 1), for n = 1, 2, 3, 6, 7, 14, 15, 30, 31, 62, 124, 125, 250: the leading bits of 250.
  Element<Form> run = a;
  BITLOOM_UNROLL_BY(1)
  for (int bit = 6; bit >= 0; --bit) {
    run = squared_times(run, 250 >> (bit + 1), run);
    if ((250 >> bit) % 2 == 1) run = squared_times(run, 1, a);
  }
  return squared_times(run, 2, a);
}

/// a^(p - 2), so zero stays zero.
template <class Form>
KOKKOS_FUNCTION Element<Form> inverse(const Element<Form>& a) {
  return squared_times(almost_root(a), 3, squared_times(a, 1, a));
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::curve
