// Bits on their way to an execution space and back, by Kokkos's copies and not the library's.
#pragma once

#include <Kokkos_Core.hpp>
#include <vector>

#include <bitloom/matrix/matrix.hpp>

#include "support/frame.hpp"

namespace bitloom::test {

template <class T, class Memory>
using Unmanaged = Kokkos::View<T*, Memory, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

/// A copy of `items` in an allocation of exactly their size.
template <class Space, class T>
Kokkos::View<T*, typename Space::memory_space> resident(const std::vector<T>& items) {
  Kokkos::View<T*, typename Space::memory_space> copy(Kokkos::view_alloc(Kokkos::WithoutInitializing, "test::resident"),
                                                      items.size());
  Kokkos::deep_copy(copy, Unmanaged<const T, Kokkos::HostSpace>(items.data(), items.size()));
  return copy;
}

/// `count` items from the memory of `Space`, once all work has finished.
template <class Space, class T>
std::vector<T> fetched(const T* items, Index count) {
  std::vector<T> copy(count);
  Kokkos::deep_copy(Unmanaged<T, Kokkos::HostSpace>(copy.data(), copy.size()),
                    Unmanaged<const T, typename Space::memory_space>(items, copy.size()));
  return copy;
}

template <MatrixLike A>
Bits bits_of(const A& a) {
  const ConstMatrixView<SpaceOf<A>> view = a;
  if (view.empty()) return {view.rows(), view.cols()};
  const auto words = fetched<SpaceOf<A>>(view.data(), (view.rows() - 1) * view.stride() + view.row_words());
  return {words.data(), view.rows(), view.cols(), view.stride()};
}

/// Also checks an owning matrix's promise that the bits past its columns are zero.
template <class Space>
Verdict same(const Matrix<Space>& actual, const Bits& expected) {
  const ConstMatrixView<Space> view = actual;
  Verdict entries = same(bits_of(view), expected);
  if (!entries) return entries;
  const Index padded = view.row_words() * word_bits;
  return same(bits_of(ConstMatrixView<Space>(view.data(), view.rows(), padded, view.stride())),
              Bits(expected.row(0), expected.rows(), padded, expected.row_words()));
}

/// A window over the caller's memory on `Space`, among random bits.
template <class Space>
class Window : public MatrixView<Space> {
 public:
  explicit Window(const Bits& matrix, Layout layout = Layout::odd)
      : frame_(matrix, layout), words_(resident<Space>(frame_.words())) {
    static_cast<MatrixView<Space>&>(*this) = {words_.data() + frame_.offset(), matrix.rows(), matrix.cols(),
                                              frame_.stride()};
  }

  MatrixView<Space> view() const { return *this; }

  /// Whether it equals `expected` and every bit around it is as it was.
  Verdict holds(const Bits& expected) const {
    return frame_.holds(fetched<Space>(words_.data(), std::ssize(frame_.words())), expected);
  }

 private:
  Frame frame_;
  Kokkos::View<Word*, typename Space::memory_space> words_;
};

}  // namespace bitloom::test
