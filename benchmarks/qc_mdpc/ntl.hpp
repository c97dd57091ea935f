// The peer NTL, behind an interface that keeps its headers away from Kokkos and nvcc.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace bench {

/// Elements a and b of GF(2)[x] / (x^size - 1), and a sparse one with the given powers.
class NtlRing {
 public:
  NtlRing(std::int64_t size, std::span<const std::uint64_t> a, std::span<const std::uint64_t> b,
          const std::vector<std::int64_t>& powers);
  NtlRing(const NtlRing&) = delete;
  NtlRing& operator=(const NtlRing&) = delete;
  ~NtlRing();

  void multiply();
  void multiply_sparse();
  void invert();

  /// Of the last operation.
  void copy_result(std::uint64_t* words) const;

 private:
  struct Polynomials;
  std::unique_ptr<Polynomials> held_;
};

}  // namespace bench
