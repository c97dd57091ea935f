// GF(q) for a small prime power. An element is an integer whose base-p digits are a polynomial's coefficients.
#pragma once

#include <bitloom/olsc/parameters.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::olsc {

class SmallField {
 public:
  /// The modulus is the monic irreducible polynomial with the smallest such integer.
  explicit SmallField(Index order) : order_(order), prime_(prime_under(order)) {
    while (order_ != prime_ && has_zero_divisor()) ++tail_;
  }

  bool is_prime() const { return order_ == prime_; }

  /// a + times b, for an integer `times`.
  Index add(Index a, Index b, Index times = 1) const {
    Index sum = 0;
    for (Index place = 1; place < order_; place *= prime_) sum += (a / place + times * (b / place)) % prime_ * place;
    return sum;
  }

  Index negative(Index a) const { return add(0, a, prime_ - 1); }

  Index multiply(Index a, Index b) const {
    Index product = 0;
    for (; b != 0; b /= prime_) {
      product = add(product, a, b % prime_);
      a = add(a * prime_ % order_, negative(tail_), a * prime_ / order_);
    }
    return product;
  }

 private:
  /// A reducible modulus has a factor of at most half its degree.
  bool has_zero_divisor() const {
    for (Index a = prime_; a * a < order_ * prime_ * prime_ && a < order_; ++a) {
      for (Index b = prime_; b < order_; ++b) {
        if (multiply(b, a) == 0) return true;
      }
    }
    return false;
  }

  Index order_;
  Index prime_;
  /// The modulus without its leading term.
  Index tail_ = 0;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::olsc
