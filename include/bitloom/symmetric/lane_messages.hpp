// The messages that the lanes of a hash read.
#pragma once

#include <bitloom/kernels/groups.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

template <class Lane>
struct LaneMessages {
  static constexpr int width = width_of<Lane>;

  /// Empty ones.
  LaneMessages() = default;

  KOKKOS_FUNCTION LaneMessages(const Group<width>& group, const Strings& messages) {
    for (int k = 0; k < width; ++k) {
      bytes[k] = messages.at(group.items[k]);
      sizes[k] = messages.size(group.items[k]);
      longest = sizes[k] > longest ? sizes[k] : longest;
    }
  }

  /// Word `index` of a lane's message, which is followed by the byte `marker` and then by zeros.
  KOKKOS_FORCEINLINE_FUNCTION Word word(int lane, Index index, Word marker) const {
    const Index size = sizes[lane];
    return load_within<Word>(bytes[lane], size, 8 * index) | (index == size >> 3 ? marker << 8 * (size & 7) : 0);
  }

  const Byte* bytes[width] = {};
  Index sizes[width] = {};
  Index longest = 0;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
