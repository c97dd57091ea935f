// The bytes of items and of batches.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include <bitloom/core/batch.hpp>

#include "support/bits.hpp"
#include "support/bytes.hpp"
#include "support/window.hpp"

namespace bitloom::test {

template <class Kind>
Bytes bytes_of(const detail::FixedBytes<Kind>& item) {
  return {item.bytes().begin(), item.bytes().end()};
}

template <class Item, class Space>
Bytes bytes_of(const Batch<Item, Space>& batch) {
  return fetched<Space>(batch.data(), batch.count() * Index{Item::size});
}

inline Verdict same(std::string_view what, const Bytes& actual, const Bytes& expected) {
  if (actual == expected) return {};
  const auto first = std::mismatch(actual.begin(), actual.end(), expected.begin(), expected.end()).first;
  return {std::string(what) + ": " + std::to_string(actual.size()) + " bytes differ from the expected " +
          std::to_string(expected.size()) + " at byte " + std::to_string(first - actual.begin())};
}

}  // namespace bitloom::test
