// Points of the curve -x^2 + y^2 = 1 + d x^2 y^2 (RFC 8032, section 5.1), one for each lane, in constant time.
#pragma once

#include <bitloom/ed25519/field.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::curve {

/// -121665 / 121666.
template <class Form>
KOKKOS_FORCEINLINE_FUNCTION Element<Form> curve_d() {
  return constant<Form>(0x75eb4dca135978a3, 0x00700a4d4141d8ab, 0x8cc740797779e898, 0x52036cee2b6ffe73);
}

template <class Form>
KOKKOS_FORCEINLINE_FUNCTION Element<Form> root_of_minus_one() {
  return constant<Form>(0xc4ee1b274a0ea0b0, 0x2f431806ad2fe478, 0x2b4d00993dfbd7a7, 0x2b8324804fc1df0b);
}

/// The point (x / z, y / z), where t is x y / z.
template <class Form>
struct Point {
  Element<Form> x;
  Element<Form> y;
  Element<Form> z;
  Element<Form> t;

  KOKKOS_FORCEINLINE_FUNCTION static Point identity() { return {{}, constant<Form>(1), constant<Form>(1), {}}; }
};

/// What an addition needs of its second point, apart from z: y + x, y - x and 2 d t.
template <class Form>
struct Addend {
  Element<Form> sum;
  Element<Form> difference;
  Element<Form> product;
};

template <class Form>
KOKKOS_INLINE_FUNCTION Addend<Form> addend_of(const Point<Form>& p) {
  return {tight(p.y + p.x), tight(p.y - p.x), (p.t + p.t) * curve_d<Form>()};
}

/// Section 5.1.4. `z_product` is that of the two points, and `negative` marks the lanes that subtract.
template <class Form>
BITLOOM_CALL_ON_HOST KOKKOS_FUNCTION void add(Point<Form>& p, const Addend<Form>& q, const Element<Form>& z_product,
                                              typename Form::Lane negative) {
  const auto a = (p.y - p.x) * either(negative, q.sum, q.difference);
  const auto b = (p.y + p.x) * either(negative, q.difference, q.sum);
  const auto c = p.t * either(negative, -q.product, q.product);
  const auto d = z_product + z_product;
  const auto e = factor(b - a);
  const auto f = factor(d - c);
  const auto g = factor(d + c);
  const auto h = factor(b + a);
  p.x = e * f;
  p.y = g * h;
  p.z = f * g;
  p.t = e * h;
}

template <class Form>
BITLOOM_NEVER_INLINE KOKKOS_FUNCTION Point<Form> operator+(Passed<Point<Form>> first, const Point<Form>& q) {
  Point<Form> p = first;
  add(p, addend_of(q), p.z * q.z, typename Form::Lane{});
  return p;
}

/// Multiplies by 2^times (section 5.1.4). A doubling does not read t, so only the last works it out.
template <class Form>
BITLOOM_NEVER_INLINE KOKKOS_FUNCTION void double_point(Point<Form>& point, int times) {
  Point<Form> p = point;
  BITLOOM_UNROLL_BY(1)
  for (int left = times; left > 0; --left) {
    const auto a = square(p.x);
    const auto b = square(p.y);
    const auto c = square(p.z);
    const auto e = factor(a + b - square(p.x + p.y));
    const auto f = within<Form::right_limit>(c + c + a - b);
    const auto g = factor(a - b);
    const auto h = factor(a + b);
    p.x = e * f;
    p.y = g * h;
    p.z = f * g;
    if (left == 1) p.t = e * h;
  }
  point = p;
}

/// Those of order 1, 2, 4 or 8, whose fourfold has x = 0.
template <class Form>
KOKKOS_FUNCTION auto mask_if_small_order(Point<Form> p) {
  double_point(p, 2);
  return mask_if_nought(p.x);
}

/// Section 5.1.2.
template <class Form>
BITLOOM_NEVER_INLINE KOKKOS_FUNCTION Bits256<typename Form::Lane> encode(const Point<Form>& p) {
  const Element<Form> scale = inverse(p.z);
  auto code = number_of(p.y * scale);
  code[3] |= number_of(p.x * scale)[0] << 63;
  return code;
}

template <class Form>
struct Decoded {
  Point<Form> point;
  /// A mask of the lanes whose code is canonical, and of a point on the curve that is not of small order.
  typename Form::Lane usable;
};

/// Section 5.1.3.
template <class Form>
BITLOOM_NEVER_INLINE KOKKOS_FUNCTION Decoded<Form> decode(Bits256<typename Form::Lane> code) {
  const auto odd = code[3] >> 63;
  code[3] &= low_bits(63);
  const auto one = constant<Form>(1);
  const auto y = element_of<Form>(code);
  const auto y_squared = square(y);
  const auto u = tight(y_squared - one);
  const auto v = tight(y_squared * curve_d<Form>() + one);
  // (u v)^((p - 5) / 8) u is the root of u / v or of its negative, as the section's longer form is.
  auto x = almost_root(u * v) * u;
  const auto check = square(x) * v;
  const auto is_root = mask_if_nought(check - u);
  x = either(is_root, x, x * root_of_minus_one<Form>());
  x = tight(either(mask_of_low_bit(number_of(x)[0] ^ odd), -x, x));
  const Point<Form> point{x, y, one, x * y};
  return {point,
          (is_root | mask_if_nought(check + u)) & mask_if_same(number_of(y), code) & ~mask_if_small_order(point)};
}

/// The u of the same point on Curve25519 (RFC 7748, section 4.1).
template <class Form>
KOKKOS_FUNCTION Element<Form> montgomery_u(const Point<Form>& p) {
  return (p.z + p.y) * inverse(tight(p.z - p.y));
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::curve
