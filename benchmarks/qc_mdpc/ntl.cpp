#include "qc_mdpc/ntl.hpp"

#include <NTL/GF2X.h>

namespace bench {
namespace {

NTL::GF2X from_words(std::span<const std::uint64_t> words) {
  return NTL::GF2XFromBytes(reinterpret_cast<const unsigned char*>(words.data()),
                            static_cast<long>(words.size_bytes()));
}

}  // namespace

struct NtlRing::Polynomials {
  /// Reduces the result. This is a little faster than MulMod with a GF2XModulus.
  void fold() {
    NTL::RightShift(spare, result, size);
    NTL::trunc(result, result, size);
    result += spare;
  }

  long size = 0;
  std::vector<std::int64_t> powers;
  NTL::GF2X a;
  NTL::GF2X b;
  NTL::GF2X modulus;
  NTL::GF2X result;
  NTL::GF2X spare;
};

NtlRing::NtlRing(std::int64_t size, std::span<const std::uint64_t> a, std::span<const std::uint64_t> b,
                 const std::vector<std::int64_t>& powers)
    : held_(std::make_unique<Polynomials>()) {
  held_->size = size;
  held_->powers = powers;
  held_->a = from_words(a);
  held_->b = from_words(b);
  NTL::SetCoeff(held_->modulus, size);
  NTL::SetCoeff(held_->modulus, 0);
}

NtlRing::~NtlRing() = default;

void NtlRing::multiply() {
  NTL::mul(held_->result, held_->a, held_->b);
  held_->fold();
}

void NtlRing::multiply_sparse() {
  NTL::clear(held_->result);
  for (const std::int64_t power : held_->powers) {
    NTL::LeftShift(held_->spare, held_->a, power);
    held_->result += held_->spare;
  }
  held_->fold();
}

void NtlRing::invert() { NTL::InvMod(held_->result, held_->a, held_->modulus); }

void NtlRing::copy_result(std::uint64_t* words) const {
  NTL::BytesFromGF2X(reinterpret_cast<unsigned char*>(words), held_->result, (held_->size + 7) / 8);
}

}  // namespace bench
