// Batches of Ed25519 from plain bytes.
#pragma once

#include <bitloom/ed25519.hpp>

#include "support/placed.hpp"
#include "support/refusal.hpp"

namespace bitloom::test {

using Ed = Ed25519<detail::Host>;
using Montgomery = X25519<detail::Host>;

template <class Item, class Space>
Batch<Item, Space> batch_of(const Context<Space>& context, const Bytes& bytes) {
  Batch<Item, Space> batch(context, std::ssize(bytes) / Index{Item::size});
  Kokkos::deep_copy(Unmanaged<std::uint8_t, typename Space::memory_space>(batch.data(), bytes.size()),
                    Unmanaged<const std::uint8_t, Kokkos::HostSpace>(bytes.data(), bytes.size()));
  return batch;
}

template <class Space>
KeyPairs<Ed::parameters, Space> key_batch(Context<Space>& context, const Bytes& private_keys) {
  const auto sources = batch_of<Ed::PrivateKey>(context, private_keys);
  KeyPairs<Ed::parameters, Space> keys{{context, sources.count()}, {context, sources.count()}};
  Ed25519<Space>::keys_from(context, sources, keys.public_keys, keys.secret_keys);
  return keys;
}

inline Bytes repeated(const Bytes& item, Index times) {
  Bytes all;
  for (Index i = 0; i < times; ++i) append(all, item);
  return all;
}

/// The codes of the eight points of small order, and then others that are not canonical or not on the curve.
inline std::vector<Bytes> unusable_keys() {
  const std::string zeros(60, '0');
  const std::string ones(60, 'f');
  std::vector<Bytes> codes;
  for (const std::string& digits :
       {"01" + zeros + "00", "ec" + ones + "7f", "00" + zeros + "00", "00" + zeros + "80",
        std::string("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05"),
        std::string("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc85"),
        std::string("c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a"),
        std::string("c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac03fa"), "01" + zeros + "80",
        "ec" + ones + "ff", "ed" + ones + "7f", "ee" + ones + "7f", "f0" + ones + "7f", "02" + zeros + "00"}) {
    codes.push_back(from_hex(digits));
  }
  return codes;
}

}  // namespace bitloom::test
