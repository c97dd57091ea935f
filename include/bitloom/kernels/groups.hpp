// Gives each lane of a vector, or each device thread, a whole item of a batch.
#pragma once

#include <bit>
#include <numeric>
#include <span>
#include <vector>

#include <bitloom/core/unaligned.hpp>
#include <bitloom/kernels/ranges.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Items that are worked on side by side. Spare places repeat the last one.
template <int width>
struct Group {
  KOKKOS_FUNCTION Group(Index number, Index all, const Index* order)
      : count(static_cast<int>(smaller(width, all - number * width))) {
    BITLOOM_UNROLL
    for (int k = 0; k < width; ++k) {
      const Index place = number * width + smaller(k, count - 1);
      items[k] = order != nullptr ? order[place] : place;
    }
  }

  Index items[width];
  int count;
};

/// A number of so many words for each item of a group, lowest word first.
template <class Lane, int size>
struct LaneWords {
  Lane words[size];

  KOKKOS_FUNCTION Lane& operator[](int w) { return words[w]; }
  KOKKOS_FUNCTION const Lane& operator[](int w) const { return words[w]; }
};

/// The words from byte `first` of each item's string, which must hold them.
template <class Lane, int size, int width>
KOKKOS_INLINE_FUNCTION LaneWords<Lane, size> gather(const Group<width>& group, const Strings& strings,
                                                    Index first = 0) {
  Word words[size][width];
  for (int k = 0; k < width; ++k) {
    const Byte* bytes = strings.at(group.items[k]) + first;
    BITLOOM_UNROLL
    for (int w = 0; w < size; ++w) words[w][k] = load_within<Word>(bytes, Index{8} * size, Index{8} * w);
  }
  LaneWords<Lane, size> lanes;
  BITLOOM_UNROLL
  for (int w = 0; w < size; ++w) lanes[w] = load<Lane>(words[w]);
  return lanes;
}

template <class Lane, int size, int width>
KOKKOS_INLINE_FUNCTION void spread(const Group<width>& group, const LaneWords<Lane, size>& lanes,
                                   const Strings& strings, Index first = 0) {
  for (int k = 0; k < group.count; ++k) {
    Byte* bytes = strings.at(group.items[k]) + first;
    BITLOOM_UNROLL
    for (int w = 0; w < size; ++w) store_within<Word>(bytes, Index{8} * size, Index{8} * w, item_of(lanes[w], k));
  }
}

template <class Body, class Lane>
struct GroupsOf {
  Body body;
  Index count;
  const Index* order;

  KOKKOS_FUNCTION void operator()(Index first, Index end) const {
    for (Index number = first; number < end; ++number)
      body.template run<Lane>(Group<width_of<Lane>>(number, count, order));
  }
};

/// Calls body.run<Lane>(group), with `HostLane` on the host and a word for a lone item or on a device. The items cost
/// as much as ciphering `bytes`, and are taken in `order` if there is one.
template <class HostLane, class Engine, class Body>
void each_group(const Engine& engine, Index count, Index bytes, const Body& body, const Index* order = nullptr) {
  if constexpr (on_host<typename Engine::Space>) {
    const Index groups = ceil_div(count, width_of<HostLane>);
    if (count > 1)
      return each_range(engine, groups, grain_for(groups, bytes), GroupsOf<Body, HostLane>{body, count, order});
  }
  each_range(engine, count, 1, GroupsOf<Body, Word>{body, count, order});
}

/// The longest messages first, to within an eighth, so that those of a group end together.
inline std::vector<Index> by_falling_length(const Strings& messages, Index count) {
  constexpr int steps = 8;
  constexpr int classes = 64 * steps;
  const auto class_of = [&](Index i) {
    const auto size = static_cast<Word>(messages.size(i) / 16 + steps);
    const int dropped = static_cast<int>(std::bit_width(size)) - 4;
    return classes - 1 - (dropped * steps + static_cast<int>(size >> dropped));
  };
  std::vector<Index> starts(classes + 1);
  for (Index i = 0; i < count; ++i) ++starts[class_of(i) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Index> order(count);
  for (Index i = 0; i < count; ++i) order[starts[class_of(i)]++] = i;
  return order;
}

/// That order in work space, for messages whose offsets are on the host. Null if they have one length.
template <class Space>
class LengthOrder {
 public:
  LengthOrder(Context<Space>& context, const Strings& messages, Index count)
      : ragged_(messages.offsets != nullptr),
        order_(context, std::span<const Index>(ragged_ ? by_falling_length(messages, count) : std::vector<Index>())) {}

  const Index* data() const { return ragged_ ? order_.data() : nullptr; }

 private:
  bool ragged_;
  Scratch<Index, Space> order_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
