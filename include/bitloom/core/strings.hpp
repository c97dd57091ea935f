// Where the byte strings of a batch lie: of one length at a fixed stride, or one after another at listed offsets.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include <bitloom/core/bytes.hpp>
#include <bitloom/core/errors.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

struct Strings {
  /// The first string.
  Byte* data = nullptr;
  /// With offsets, no string is longer.
  Index length = 0;
  /// Zero gives every item the same string.
  Index stride = 0;
  /// If not null, string i is from offsets[i] - origin up to offsets[i + 1] - origin.
  const Index* offsets = nullptr;
  Index origin = 0;

  static Strings packed(const Byte* first, Index each) { return {const_cast<Byte*>(first), each, each}; }
  static Strings shared(std::span<const Byte> bytes) { return {const_cast<Byte*>(bytes.data()), std::ssize(bytes)}; }

  KOKKOS_FUNCTION Index start(Index i) const { return offsets != nullptr ? offsets[i] - origin : i * stride; }
  KOKKOS_FUNCTION Index size(Index i) const { return offsets != nullptr ? offsets[i + 1] - offsets[i] : length; }
  KOKKOS_FUNCTION Byte* at(Index i) const { return data + start(i); }

  bool is_shared() const { return offsets == nullptr && stride == 0; }
  /// The bytes that the first `count` strings span.
  Index extent(Index count) const { return count == 0 ? 0 : start(count - 1) + size(count - 1); }

  Strings from(Index first) const {
    if (offsets == nullptr) return {at(first), length, stride};
    return {at(first), length, 0, offsets + first, offsets[first]};
  }

  /// The same part of each string of one length.
  Strings field(Index first_byte, Index bytes) const { return {data + first_byte, bytes, stride}; }
};

inline void require_apart(const char* call, const Byte* a, Index a_bytes, const Byte* b, Index b_bytes) {
  const auto address = [](const Byte* byte) { return reinterpret_cast<std::uintptr_t>(byte); };
  if (a_bytes > 0 && b_bytes > 0 && address(a) < address(b) + b_bytes && address(b) < address(a) + a_bytes) {
    throw ArgumentError(std::string(call) + ": an output overlaps another argument");
  }
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
