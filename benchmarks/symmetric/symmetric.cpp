// Ciphers and hashes on COUNTxLENGTH messages.
#include <string>
#include <utility>

#include "support/loads.hpp"
#include "symmetric/load.hpp"
#ifdef BITLOOM_CRYPTO_PEERS
#include "symmetric/peers.hpp"
#endif

void bench::register_benchmarks() {
  struct Row {
    const char* operation;
    Primitive primitive;
    const char* in_openssl;
  };
  constexpr Row rows[] = {{"aes128_ctr", Primitive::aes128_ctr, "AES-128-CTR"},
                          {"aes256_ctr", Primitive::aes256_ctr, "AES-256-CTR"},
                          {"aes128_cbc_encrypt", Primitive::aes128_cbc_encrypt, "AES-128-CBC"},
                          {"aes128_cbc_decrypt", Primitive::aes128_cbc_decrypt, "AES-128-CBC"},
                          {"chacha20", Primitive::chacha20, "ChaCha20"},
                          {"chacha20_poly1305", Primitive::chacha20_poly1305, "ChaCha20-Poly1305"},
                          {"sha512", Primitive::sha512, "SHA512"},
                          {"sha3_256", Primitive::sha3_256, "SHA3-256"}};
  constexpr std::pair<Index, Index> sizes[] = {{16, 16384},   {64, 16384},    {256, 16384}, {1024, 16384},
                                               {4096, 16384}, {65536, 16384}, {65536, 64},  {1 << 20, 1024}};
  for (const Row& row : rows) {
    for (const auto& [count, length] : sizes) {
      const std::string size = std::to_string(count) + "x" + std::to_string(length);
      const Task task{row.primitive, length};
      add_load<SymmetricLoad>(row.operation, size, task, count, (Index{8} << 20) / length);
#ifdef BITLOOM_CRYPTO_PEERS
      add_peers(row.operation, row.in_openssl, size, task, count);
#endif
    }
  }
}
