// What the units of bench_mceliece share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace bench {

using Bytes = std::span<std::uint8_t>;

/// One of our sets, which the peer's results are checked against.
struct OurSet {
  std::string name;
  std::size_t public_key_size;
  std::size_t secret_key_size;
  std::size_t ciphertext_size;
  void (*generate_keys)(Bytes public_key, Bytes secret_key, std::uint64_t seed);
  void (*decapsulate)(Bytes secret_key, Bytes ciphertext, Bytes secret);
};

void add_libmceliece(const OurSet& ours);
void add_systematic_forms();

}  // namespace bench
