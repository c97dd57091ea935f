// Cuts one block of work space into arrays.
#pragma once

#include <cstdint>

#include <bitloom/core/vector.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// Without memory it only counts, so the code that lays a block out also says how large it must be.
class Arena {
 public:
  Arena() = default;
  explicit Arena(Word* memory)
      : memory_(memory),
        used_(static_cast<Index>((0 - reinterpret_cast<std::uintptr_t>(memory) / sizeof(Word)) % widest_words)) {}

  /// Room for `count` objects of plain bytes, on a cache line.
  template <class T = Word>
  T* take(Index count) {
    Word* start = memory_ == nullptr ? nullptr : memory_ + used_;
    used_ += round_up(ceil_div(count * Index{sizeof(T)}, sizeof(Word)), widest_words);
    return reinterpret_cast<T*>(start);
  }

  /// The words that a block needs for all that was taken, wherever it starts.
  Index words() const { return used_ + widest_words; }

 private:
  Word* memory_ = nullptr;
  Index used_ = 0;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
