// How each item of a batch fared.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include <bitloom/core/errors.hpp>
#include <bitloom/core/view.hpp>

namespace bitloom::inline BITLOOM_ISA {

/// Later releases may add reasons, so compare with `ok`.
enum class ItemStatus : std::uint8_t {
  ok,
  /// The length is no multiple of the cipher's block.
  partial_block,
  /// The message needs more blocks than the counter has left.
  counter_wraps,
  bad_tag,
  bad_signature,
  /// A public key is malformed, off the curve or of small order.
  bad_key,
};

/// One status for each item of a batch, on the host. An item that fails spoils no other.
class [[nodiscard]] Statuses {
 public:
  Statuses(detail::Unchecked /*for bitloom alone*/, Index count, std::vector<ItemStatus> each)
      : count_(count), each_(std::move(each)) {}

  Index count() const { return count_; }

  /// Throws ArgumentError for an index outside the batch.
  ItemStatus operator[](Index index) const {
    detail::require_item(index, count_);
    return each_.empty() ? ItemStatus::ok : each_[index];
  }

  Index failures() const { return std::ssize(each_) - std::count(each_.begin(), each_.end(), ItemStatus::ok); }
  bool all_ok() const { return failures() == 0; }

 private:
  Index count_;
  /// Empty if none could fail.
  std::vector<ItemStatus> each_;
};

}  // namespace bitloom::inline BITLOOM_ISA
