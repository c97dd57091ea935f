// What a KEM's batches return.
#pragma once

#include <vector>

#include <bitloom/core/batch.hpp>
#include <bitloom/kem/bytes.hpp>

namespace bitloom::inline BITLOOM_ISA {

template <class Parameters, class Space>
struct KeyPairs {
  Batch<PublicKey<Parameters>, Space> public_keys;
  Batch<SecretKey<Parameters>, Space> secret_keys;
};

template <class Parameters, class Space>
struct Encapsulations {
  Batch<Ciphertext<Parameters>, Space> ciphertexts;
  Batch<SharedSecret<Parameters>, Space> secrets;
};

template <class Parameters, class Space>
struct Decapsulations {
  Batch<SharedSecret<Parameters>, Space> secrets;
  /// The ciphertexts that a single call would have refused, in rising order. Their secrets are implicit rejections.
  std::vector<Index> malformed;
};

}  // namespace bitloom::inline BITLOOM_ISA
