// A ciphertext is the message, then the redundancy, plus the error.
#pragma once

#include <bitloom/algebra/polynomial_rows.hpp>
#include <bitloom/kem/sampling.hpp>
#include <bitloom/kernels/cyclic_product.hpp>
#include <bitloom/qc_mdpc/parameters.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::mdpc {

inline constexpr BatchSeed::Label error_label = "bitloom qc-mdpc messages";

struct AddCodeword {
  Stack messages;
  Polynomials redundancy;
  Polynomials errors;

  KOKKOS_FUNCTION void operator()(Index item, Index word) const {
    using Lane = Wide<Word>;
    const Lane codeword = lane_at<Lane>(messages.row(0, item), messages.cols, word * word_bits) ^
                          lane_at<Lane>(redundancy[item], redundancy.size, word * word_bits - messages.cols);
    store(errors[item] + word, load<Lane>(errors[item] + word) ^ codeword);
  }
};

struct EncryptJob {
  static constexpr Index host_piece = 1;
  static constexpr KernelUse host_kernel = host_cyclic_product;

  qc_mdpc::Parameters parameters;
  const BatchSeed& seed;
  Stack messages;
  Stack ciphertexts;
  /// The public key's polynomials; or none, and each message's redundancy.
  const Word* key;
  Stack redundancy;

  template <class Space>
  struct Work {
    CyclicProduct<Space> product;
    BatchSeed* seed;
    Polynomials block;
    Polynomials redundancy;
    Polynomials errors;
  };

  template <class Space>
  Work<Space> work(Arena& arena, Index capacity) const {
    const Index size = parameters.block_size();
    return {{arena, size},
            arena.take<BatchSeed>(1),
            Polynomials::in(arena, capacity, size),
            Polynomials::in(arena, capacity, size),
            Polynomials::in(arena, capacity, ciphertexts.cols)};
  }

  template <class Engine, class Space>
  void run(const Engine& engine, const Work<Space>& work, Index first, Index count) const {
    const Polynomials sum = work.redundancy.front(count);
    const Polynomials errors = work.errors.front(count);
    if (key == nullptr) take_rows(engine, redundancy, first, 0, sum);
    for (Index block = 0; key != nullptr && block + 1 < parameters.blocks(); ++block) {
      take_rows(engine, messages, first, block * sum.size, work.block.front(count));
      work.product(engine, work.block, Polynomials::repeating(key + block * sum.words(), count, sum.size), sum,
                   block == 0 ? Update::assign : Update::add);
    }
    clear_polynomials(engine, errors);
    engine.each(count, DrawError{engine.share(seed, work.seed), first, parameters.errors(), 1, errors.stack()});
    engine.each_lane(count, errors.words(), AddCodeword{messages.block(first, 0, count, messages.cols), sum, errors});
    give_rows(engine, errors, ciphertexts, first);
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::mdpc
