// Temporary arrays and matrices in a Context's work space, and raw copies between spaces.
#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <string>

#include <bitloom/core/allocate.hpp>
#include <bitloom/core/context.hpp>
#include <bitloom/core/launch.hpp>
#include <bitloom/core/view.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

using Host = Kokkos::DefaultHostExecutionSpace;

/// Enqueues a copy of `count` items from the memory of `From` to that of `To`. The source may be freed on return.
template <class To, class From, class Space, class T>
void copy_items(const Context<Space>& context, T* target, const T* source, Index count) {
  if (count == 0) return;
  const std::size_t bytes = static_cast<std::size_t>(count) * sizeof(T);
  if constexpr (on_host<To> && on_host<From>) {
    std::memcpy(target, source, bytes);
  } else {
    using Target = Kokkos::View<char*, typename To::memory_space, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
    using Source = Kokkos::View<const char*, typename From::memory_space, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
    Kokkos::deep_copy(context.space(), Target(reinterpret_cast<char*>(target), bytes),
                      Source(reinterpret_cast<const char*>(source), bytes));
  }
}

struct ZeroWords {
  Word* words;
  KOKKOS_FUNCTION void operator()(Index /*row*/, Index word, Word /*mask*/) const { words[word] = 0; }
};

template <class Space>
void zero_words(const Context<Space>& context, Word* words, Index count) {
  for_each_word(context, "bitloom::zero", 1, count * word_bits, ZeroWords{words});
}

/// Enqueues zeroing of all the work space, for callers whose secrets have passed through it.
template <class Space>
void wipe_workspace(Context<Space>& context) {
  for (const auto& buffer : state_of(context).buffers) {
    zero_words(context, buffer.data(), static_cast<Index>(buffer.size()));
  }
  // The host's stores must survive even if the buffers are freed next.
  asm volatile("" ::: "memory");
}

/// Wipes a Context's work space and fences at the end of a scope, however that is left.
template <class Space>
class WorkspaceWiper {
 public:
  explicit WorkspaceWiper(Context<Space>& context) : context_(context) {}

  WorkspaceWiper(const WorkspaceWiper&) = delete;
  WorkspaceWiper& operator=(const WorkspaceWiper&) = delete;
  WorkspaceWiper(WorkspaceWiper&&) = delete;
  WorkspaceWiper& operator=(WorkspaceWiper&&) = delete;
  ~WorkspaceWiper() {
    wipe_workspace(context_);
    context_.fence();
  }

 private:
  Context<Space>& context_;
};

/// `count` items of work space holding arbitrary bits, aligned to a cache line. It may go out of scope while
/// kernels that use it are still queued, since its next user runs on the same instance. Lifetimes must nest.
template <class T, class Space>
class Scratch {
 public:
  Scratch(Context<Space>& context, Index count)
      : Scratch(context, count, [=] { return std::to_string(count) + " items of work space"; }) {}

  /// `purpose()` says what it was for, should there be no room.
  template <class Describe>
  Scratch(Context<Space>& context, Index count, const Describe& purpose) : context_(context), count_(count) {
    auto& state = state_of(context);
    if (state.buffers_in_use == state.buffers.size()) state.buffers.emplace_back();
    Words<Space>& buffer = state.buffers[state.buffers_in_use];
    const Index words = ceil_div(count * static_cast<Index>(sizeof(T)), sizeof(Word));
    if (static_cast<Index>(buffer.size()) < words) grow(buffer, words, purpose);
    data_ = reinterpret_cast<T*>(buffer.data());
    ++state.buffers_in_use;
  }

  /// Holds a copy of the host's `items`.
  Scratch(Context<Space>& context, std::span<const T> items) : Scratch(context, static_cast<Index>(items.size())) {
    copy_items<Space, Host>(context, data_, items.data(), count_);
  }

  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  Scratch(Scratch&&) = delete;
  Scratch& operator=(Scratch&&) = delete;
  ~Scratch() { --state_of(context_).buffers_in_use; }

  T* data() const { return data_; }

  /// Copies all the items to the host. Fences.
  void download(T* target) const {
    copy_items<Host, Space>(context_, target, data_, count_);
    context_.fence();
  }

 private:
  template <class Describe>
  void grow(Words<Space>& buffer, Index words, const Describe& purpose) {
    // What the old buffer held may be secret, and wipe_workspace could no longer reach it.
    zero_words(context_, buffer.data(), static_cast<Index>(buffer.size()));
    context_.fence();
    buffer = {};
    buffer = allocate_words(context_.space(), "bitloom::workspace", words, purpose);
    // Kernels read whole words at a ragged edge; this keeps those reads initialised.
    zero_words(context_, buffer.data(), words);
  }

  Context<Space>& context_;
  Index count_;
  T* data_ = nullptr;
};

/// A matrix of arbitrary bits in work space.
template <class Space>
class ScratchMatrix : public MatrixView<Space> {
 public:
  ScratchMatrix(Context<Space>& context, Index rows, Index cols)
      : words_(context, matrix_words<Space>(rows, cols),
               [=] { return "a " + shape_text(rows, cols) + " matrix of work space"; }) {
    static_cast<MatrixView<Space>&>(*this) = {Unchecked{}, words_.data(), rows, cols, stride_for<Space>(cols)};
  }

  MatrixView<Space> view() const { return *this; }

 private:
  Scratch<Word, Space> words_;
};

/// How much of a dimension of `length` to treat at once, when the whole would need `bits` of work space and about
/// `1 / parts` of that is affordable. The result is a multiple of 512, which suits every kernel.
constexpr Index band_length(Index length, Index bits, Index parts) {
  constexpr Index negligible_bits = Index{1} << 21;
  return round_up(ceil_div(length + (length == 0 ? 1 : 0), smaller(parts, bits / negligible_bits + 1)), 512);
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
