// Drawing a key on the calling thread, for both routes.
#pragma once

#include <cstdint>
#include <string>

#include <bitloom/algebra/cyclic_inverse.hpp>
#include <bitloom/kem/sampling.hpp>
#include <bitloom/kernels/pieces.hpp>
#include <bitloom/qc_mdpc/parameters.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::mdpc {

/// The positions of the ones in each block in turn, rising within each.
using Support = SecretVector<std::uint32_t>;

inline constexpr BatchSeed::Label key_label = "bitloom qc-mdpc key pair";

struct KeygenJob {
  static constexpr KernelUse host_kernel = host_cyclic_product;
  static constexpr int most_draws = 1000;

  qc_mdpc::Parameters parameters;
  const BatchSeed& seed;
  Support& support;
  /// For the public key, if it is wanted: each block but the last, over the last.
  Polynomials quotients;

  struct Work {
    CyclicInverse<Host> inverse;
    Polynomials blocks;
    Polynomials last_inverse;
  };

  template <class Space>
  Work work(Arena& arena, Index /*capacity*/) const {
    const Index size = parameters.block_size();
    return {{arena, 1, size}, Polynomials::in(arena, parameters.blocks(), size), Polynomials::in(arena, 1, size)};
  }

  void run(const CallingThread& engine, const Work& work, Index /*first*/, Index /*count*/) const {
    NumberStream stream(seed, 0);
    const Index last = parameters.blocks() - 1;
    for (Index block = 0; block < last; ++block) draw_block(engine, stream, work, block);
    Word defects = 1;
    for (int draws = 0; defects != 0; ++draws) {
      if (draws == most_draws) give_up();
      draw_block(engine, stream, work, last);
      work.inverse(engine, work.blocks.items(last, 1), work.last_inverse);
      work.inverse.check(engine, work.blocks.items(last, 1), work.last_inverse, &defects);
    }
    support.reserve(parameters.weight());
    for (Index block = 0; block <= last; ++block) list_ones(work.blocks[block], work.blocks.words());
    if (quotients.count == 0) return;
    work.inverse.product(engine, work.blocks, Polynomials::repeating(work.last_inverse.data, last, quotients.size),
                         quotients);
  }

 private:
  void draw_block(const CallingThread& engine, NumberStream& stream, const Work& work, Index block) const {
    clear_polynomials(engine, work.blocks.items(block, 1));
    draw_row(stream, parameters.block_size(), parameters.block_weight(block), work.blocks[block]);
  }

  void list_ones(const Word* row, Index words) const {
    for (Index word = 0; word < words; ++word) {
      for (Word bits = row[word]; bits != 0; bits &= bits - 1) {
        support.push_back(static_cast<std::uint32_t>(word * word_bits + lowest_one(bits)));
      }
    }
  }

  [[noreturn]] void give_up() const {
    throw Error("QC-MDPC found no invertible block of size " + std::to_string(parameters.block_size()) +
                " and weight " + std::to_string(parameters.block_weight(parameters.blocks() - 1)) + " in " +
                std::to_string(most_draws) + " draws");
  }
};

template <RandomSource Random>
Support draw_key(const qc_mdpc::Parameters& parameters, Random& random, const Polynomials& quotients = {}) {
  // An inverse takes minutes beyond this.
  if (parameters.block_size() > Index{1} << 26) {
    throw ArgumentError("QC-MDPC makes keys with blocks of up to 2^26 bits, not " +
                        std::to_string(parameters.block_size()));
  }
  Secret<BatchSeed> seed;
  seed.draw(key_label, random);
  Support support;
  run_on_calling_thread(KeygenJob{parameters, seed, support, quotients});
  return support;
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::mdpc
