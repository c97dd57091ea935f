// Marked secrets, and the means to run a job on them without Kokkos.
#pragma once

#include "constant_time/marks.hpp"
// The library comes second.
#include <vector>

#include <bitloom/kernels/pieces.hpp>
#include <bitloom/symmetric.hpp>

#include "support/bytes.hpp"

namespace bitloom::test {

using detail::Host;
using detail::Stack;

class SecretRandom {
 public:
  void operator()(std::span<std::uint8_t> bytes) {
    stream_(bytes);
    mark_secret(bytes.data(), bytes.size());
  }

 private:
  SeededRandom stream_{1};
};

/// For a result that the scheme makes public, or that is about to be compared.
inline void publish(std::span<const std::uint8_t> result, int line = __builtin_LINE()) {
  require_secret(result, line);
  mark_public(result.data(), result.size());
}

template <class Job>
void run_piece(const Job& job, Index count) {
  const detail::SecretWords memory(detail::host_words(job, count));
  detail::run_host_piece(job, memory.data(), 0, count);
}

/// Zeros at first, with rows of whole cache lines.
class PlainMatrix : public Stack {
 public:
  PlainMatrix(Index height, Index width)
      : Stack{nullptr, height, width, detail::round_up(words_for(width), detail::widest_words)},
        words_(height * stride) {
    data = words_.data();
  }

  void flip(Index i, Index j) const { row(0, i)[j / 64] ^= detail::bit_of(j); }
  std::span<std::uint8_t> bytes() { return {reinterpret_cast<std::uint8_t*>(data), words_.size() * sizeof(Word)}; }
  std::span<const std::uint8_t> last_word() const {
    return {reinterpret_cast<const std::uint8_t*>(row(0, rows - 1) + row_words() - 1), sizeof(Word)};
  }

 private:
  std::vector<Word> words_;
};

}  // namespace bitloom::test
