// Loops over the messages of a batch, or over parts of them, for the calling thread, the host's threads and a device.
//
// each_range(engine, count, grain, body) calls body(first, end) for ranges that cover 0..count. A device thread takes
// one index, and a host thread `grain` of them at a time. Host threads wipe the stack that the body used.
#pragma once

#include <algorithm>
#include <type_traits>

#include <bitloom/core/dead_stack.hpp>
#include <bitloom/core/strings.hpp>
#include <bitloom/kernels/engine.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

template <class HostSpace>
struct HostThreads {
  using Space = HostSpace;
  Context<Space>& context;
};

template <class Space>
auto engine_of(Context<Space>& context) {
  return std::conditional_t<on_host<Space>, HostThreads<Space>, OnDevice<Space>>{context};
}

template <class Body>
void each_range(const CallingThread& /*engine*/, Index count, Index /*grain*/, const Body& body) {
  if (count > 0) body(0, count);
}

template <class Space, class Body>
void each_range(const HostThreads<Space>& engine, Index count, Index grain, const Body& body) {
  const Index tasks = ceil_div(count, grain);
  const auto workers = static_cast<int>(std::min<Index>(threads_of(engine.context.space()), tasks));
  // Tasks of a few grains spare the wiping, and still leave each thread many to even out the load.
  const Index share = grain * std::clamp<Index>(tasks / (Index{8} * std::max(workers, 1)), 1, 8);
  run_tasks(engine.context, "bitloom::each_range", ceil_div(count, share), workers, [&](Index task, int /*worker*/) {
    call_and_wipe_stack<40>([&] { body(task * share, std::min(count, (task + 1) * share)); });
  });
}

template <class Body>
struct RangeOfOne {
  Body body;
  KOKKOS_FUNCTION void operator()(Index index) const { body(index, index + 1); }
};

template <class Space, class Body>
void each_range(const OnDevice<Space>& engine, Index count, Index /*grain*/, const Body& body) {
  engine.each(count, RangeOfOne<Body>{body});
}

/// How many of `count` indices to give a host thread at once, if together they cost as much as ciphering `bytes`.
inline Index grain_for(Index count, Index bytes) {
  constexpr Index worth_a_thread = Index{1} << 15;
  return std::max<Index>(1, count / std::max<Index>(1, bytes / worth_a_thread));
}

/// Cuts messages into parts of 2^shift bytes, so that threads share the work evenly whatever the lengths are. Numbering
/// the parts of message i from start(i) / 2^shift + i needs no sums, and leaves at most one of them empty.
class Parts {
 public:
  Parts(const Strings& messages, Index count, Index bytes, int shift)
      : messages_(messages),
        messages_count_(count),
        bytes_(bytes),
        shift_(shift),
        each_(ceil_div(messages.length, Index{1} << shift)) {}

  Index count() const {
    return messages_.offsets != nullptr ? (bytes_ >> shift_) + messages_count_ : messages_count_ * each_;
  }
  Index grain() const { return grain_for(count(), bytes_ + 256 * messages_count_); }
  KOKKOS_FUNCTION int shift() const { return shift_; }

  KOKKOS_FUNCTION Index first_of(Index message) const {
    return messages_.offsets != nullptr ? (messages_.start(message) >> shift_) + message : message * each_;
  }

  /// Calls body(message, first_byte, end_byte) for what the parts from `first` up to `end` hold of each message.
  template <class Body>
  KOKKOS_FORCEINLINE_FUNCTION void visit(Index first, Index end, const Body& body) const {
    for (Index message = owner(first); first < end; ++message) {
      const Index own_first = first_of(message);
      const Index own_end = smaller(end, first_of(message + 1));
      const Index first_byte = (first - own_first) << shift_;
      const Index end_byte = smaller(messages_.size(message), (own_end - own_first) << shift_);
      if (first_byte < end_byte) body(message, first_byte, end_byte);
#ifdef BITLOOM_ON_DEVICE
      break;  // a thread has one part, and without the loop it needs fewer registers
#endif
      first = own_end;
    }
  }

 private:
  KOKKOS_FUNCTION Index owner(Index part) const {
    if (messages_.offsets == nullptr) return part / each_;
    Index low = 0;
    for (Index high = messages_count_; high - low > 1;) {
      const Index middle = (low + high) / 2;
      (first_of(middle) <= part ? low : high) = middle;
    }
    return low;
  }

  Strings messages_;
  Index messages_count_;
  Index bytes_;
  int shift_;
  Index each_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
