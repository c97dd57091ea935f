// The lane type of scheme code: a vector of integers on the host, and one integer in a device thread.
//
// These are the compiler's own vectors, because xsimd has neither part-width types nor two-input shuffles that all its
// versions agree on. Nothing in memory is laid out by the width, so the host and a device can share tables and keys.
#pragma once

#include <cstring>
#include <type_traits>
#include <utility>
#ifdef __AVX512F__
#include <immintrin.h>
#endif

#include <bitloom/core/unroll.hpp>
#include <bitloom/core/word.hpp>

// MemorySanitizer reports an operand of inline assembly as used, and then loses track of it.
#ifdef __has_feature
#if __has_feature(memory_sanitizer)
#define BITLOOM_NO_VALUE_BARRIERS
#endif
#endif

namespace bitloom::inline BITLOOM_ISA::detail {

#ifdef BITLOOM_ON_DEVICE
inline constexpr int vector_bytes = 1;
#elif defined(__AVX512F__)
inline constexpr int vector_bytes = 64;
#elif defined(__AVX2__)
inline constexpr int vector_bytes = 32;
#else
inline constexpr int vector_bytes = 16;
#endif

template <class T, int count, bool = (count > 1)>
struct VectorOf {
  using type = T;
};

template <class T, int count>
struct VectorOf<T, count, true> {
  typedef T type __attribute__((vector_size(count * sizeof(T))));  // NOLINT(modernize-use-using): GCC needs this form
};

/// As many of `T` as a register holds, but at most `limit`. One is a plain `T`.
template <class T, int limit = 64>
using Wide = typename VectorOf<T, static_cast<int>(smaller(vector_bytes / sizeof(T), limit))>::type;

/// A large argument. A device passes it in registers. On the host, MemorySanitizer would lose track of a copy.
#ifdef BITLOOM_ON_DEVICE
template <class T>
using Passed = T;
#else
template <class T>
using Passed = const T&;
#endif

/// Arrays are padded to this many words, so that any width can read them.
inline constexpr int widest_words = 8;

template <class Lane, class T = Word>
inline constexpr int width_of = static_cast<int>(sizeof(Lane)) / static_cast<int>(sizeof(T));

template <class Lane, class T>
KOKKOS_FORCEINLINE_FUNCTION Lane load(const T* source) {
  if constexpr (std::is_same_v<Lane, T>) {
    return *source;
  } else {
    Lane lane;
    std::memcpy(&lane, source, sizeof lane);
    return lane;
  }
}

template <class Lane, class T>
KOKKOS_FORCEINLINE_FUNCTION void store(T* target, Lane lane) {
  if constexpr (std::is_same_v<Lane, T>) {
    *target = lane;
  } else {
    // Unlike memcpy, this tells the compiler that only objects of type T change.
    typedef Lane Unaligned __attribute__((aligned(sizeof(T))));  // NOLINT(modernize-use-using)
    *reinterpret_cast<Unaligned*>(target) = lane;
  }
}

template <class Lane, class T>
KOKKOS_FORCEINLINE_FUNCTION Lane broadcast(T value) {
  return Lane{} | value;
}

template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION auto item_of(Lane lane, [[maybe_unused]] int index) {
  if constexpr (std::is_integral_v<Lane>) {
    return lane;
  } else {
    return lane[index];
  }
}

template <class Lane>
using ItemOf = decltype(item_of(Lane{}, 0));

template <class Lane>
inline constexpr int items_in = width_of<Lane, ItemOf<Lane>>;

/// 0, 1, 2, ...
template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION Lane item_numbers() {
  Lane numbers{};
  if constexpr (items_in<Lane> > 1) {
    for (int i = 0; i < items_in<Lane>; ++i) numbers[i] = i;
  }
  return numbers;
}

template <class Lane>
KOKKOS_FORCEINLINE_FUNCTION Word sum_of_words(Lane lane) {
  Word sum = 0;
  BITLOOM_UNROLL
  for (int i = 0; i < width_of<Lane>; ++i) sum ^= item_of(lane, i);
  return sum;
}

template <class Order, class Lane, int... i>
KOKKOS_FORCEINLINE_FUNCTION Lane shuffle(Lane a, Lane b, std::integer_sequence<int, i...> /*items*/) {
  if constexpr (sizeof...(i) == 1) {
    return Order::source(0, 1) == 0 ? a : b;
  } else {
#ifdef __clang__
    return __builtin_shufflevector(a, b, Order::source(i, sizeof...(i))...);
#else
    return __builtin_shuffle(a, b, Lane{static_cast<ItemOf<Lane>>(Order::source(i, sizeof...(i)))...});
#endif
  }
}

/// Item i is item Order::source(i, width) of `a` followed by `b`.
template <class Order, class Lane>
KOKKOS_FORCEINLINE_FUNCTION Lane shuffle(Lane a, Lane b) {
  return shuffle<Order>(a, b, std::make_integer_sequence<int, items_in<Lane>>{});
}

/// Orders for shuffle.
struct NextItems {
  KOKKOS_FUNCTION static constexpr int source(int i, int /*width*/) { return i + 1; }
};

struct FirstItem {
  KOKKOS_FUNCTION static constexpr int source(int /*i*/, int /*width*/) { return 0; }
};

template <int gap>
struct Neighbours {
  KOKKOS_FUNCTION static constexpr int source(int i, int /*width*/) { return i ^ gap; }
};

/// Of each pair of items `gap` apart, the lower place is filled from `a` and the upper from `b`, each with the lower
/// (`side` 0) or the upper (`side` 1) item of its own pair.
template <int gap, int side>
struct PairSides {
  KOKKOS_FUNCTION static constexpr int source(int i, int width) {
    return ((i & ~gap) | side * gap) + ((i & gap) != 0 ? width : 0);
  }
};

/// Swaps the upper items of the pairs in `a` with the lower items of those in `b`.
template <int gap, class Lane>
KOKKOS_FORCEINLINE_FUNCTION void exchange_items(Lane& a, Lane& b) {
  const Lane lower = shuffle<PairSides<gap, 0>>(a, b);
  b = shuffle<PairSides<gap, 1>>(a, b);
  a = lower;
}

/// Item i becomes the sum of the words of lanes[i].
template <int count, class Lane>
KOKKOS_FORCEINLINE_FUNCTION Lane sums_of_words(const Lane* lanes) {
  if constexpr (count == 1) {
    return *lanes;
  } else {
    Lane lower = sums_of_words<count / 2>(lanes);
    Lane upper = sums_of_words<count / 2>(lanes + count / 2);
    exchange_items<count / 2>(lower, upper);
    return lower ^ upper;
  }
}

/// Makes the host's compiler store an array, and load it again when it is next needed.
template <class T, int count>
KOKKOS_FORCEINLINE_FUNCTION void keep_in_memory([[maybe_unused]] T (&items)[count]) {
#if !defined(BITLOOM_ON_DEVICE) && !defined(BITLOOM_NO_VALUE_BARRIERS)
  asm("" : "+m"(items));
#endif
}

#if defined(__AVX512F__) && !defined(BITLOOM_ON_DEVICE)
#define BITLOOM_HAS_WINDOWS
/// Word i is word places[i] of the two lanes at `words`.
KOKKOS_FORCEINLINE_FUNCTION Wide<Word> window_of(const Word* words, Wide<Word> places) {
  return Wide<Word>(
      _mm512_permutex2var_epi64(_mm512_loadu_si512(words), __m512i(places), _mm512_loadu_si512(words + 8)));
}
#endif

/// Items (first + i) ^ gap of an array, for a power of two `gap`.
template <class Lane, int narrow_gap = 1, class T>
KOKKOS_FORCEINLINE_FUNCTION Lane load_neighbours(const T* items, int first, int gap) {
  if constexpr (narrow_gap >= items_in<Lane>) {
    return load<Lane>(items + (first ^ gap));
  } else {
    if (gap != narrow_gap) return load_neighbours<Lane, 2 * narrow_gap>(items, first, gap);
    const Lane own = load<Lane>(items + first);
    return shuffle<Neighbours<narrow_gap>>(own, own);
  }
}

}  // namespace bitloom::inline BITLOOM_ISA::detail
