// A bit-flipping decoder for any parameters. The bits stay on the space; the host sees only weights, and steers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>

#include <bitloom/algebra/flipping.hpp>
#include <bitloom/algebra/polynomial_rows.hpp>
#include <bitloom/core/secret.hpp>
#include <bitloom/qc_mdpc/parameters.hpp>
#include <bitloom/qc_mdpc/threshold.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::mdpc {

/// Copies the polynomials, or zeros, for the items that are active.
struct ResetLane {
  Polynomials source;
  Polynomials target;
  const Word* active;

  KOKKOS_FUNCTION void operator()(Index item, Index word) const {
    using Lane = Wide<Word>;
    if (active[item] != 0)
      store(target[item] + word, source.data == nullptr ? Lane{} : load<Lane>(source[item] + word));
  }
};

/// What the host knows of each item of a piece, and the thresholds that follow.
class Progress {
 public:
  Progress(const qc_mdpc::Parameters& parameters, const ThresholdModel& model, Index count)
      : active(count, 1),
        syndrome_weights(count),
        flipped(count),
        parameters_(parameters),
        model_(model),
        idle_passes_(count),
        thresholds_(count) {}

  /// Takes in the weights after a pass, or at the start of an attempt. Returns whether any item is still active.
  bool advance(bool starting) {
    for (std::size_t i = 0; i < active.size(); ++i) {
      idle_passes_[i] = starting || flipped[i] != 0 ? 0 : idle_passes_[i] + 1;
      if (syndrome_weights[i] == 0) active[i] = 0;
    }
    return std::ranges::find(active, Word{1}) != active.end();
  }

  const Word* thresholds(Index block, Index caution) {
    const Index weight = parameters_.block_weight(block);
    for (std::size_t i = 0; i < active.size(); ++i) {
      if (active[i] == 0) continue;
      const auto syndrome_weight = static_cast<Index>(syndrome_weights[i]);
      Index& base = known_[weight << 32 | syndrome_weight];
      if (base == 0) base = model_.threshold(weight, syndrome_weight);
      thresholds_[i] = adjusted(base, weight, caution, idle_passes_[i]);
    }
    return thresholds_.data();
  }

  SecretVector<Word> active;
  SecretVector<Word> syndrome_weights;
  SecretVector<Word> flipped;

 private:
  const qc_mdpc::Parameters& parameters_;
  const ThresholdModel& model_;
  SecretVector<Index> idle_passes_;
  SecretVector<Word> thresholds_;
  std::unordered_map<Index, Index> known_;
};

class Decoder {
 public:
  /// `support` is in the memory of the space.
  Decoder(Arena& arena, const qc_mdpc::Parameters& parameters, const std::uint32_t* support, Index capacity)
      : parameters_(parameters),
        support_(support),
        capacity_(capacity),
        rotations_(arena, capacity, parameters.block_size()),
        received_(Polynomials::in(arena, capacity, parameters.block_size())),
        syndromes_(Polynomials::in(arena, capacity, parameters.block_size())),
        flips_(Polynomials::in(arena, parameters.blocks() * capacity, parameters.block_size())),
        errors_(Polynomials::in(arena, parameters.blocks() * capacity, parameters.block_size())),
        active_(arena.take(capacity)),
        numbers_(arena.take(capacity)) {}

  /// Where the caller puts the syndromes, or has them computed.
  Polynomials received(Index count) const { return received_.front(count); }

  template <class Engine>
  void compute_syndromes(const Engine& engine, const Stack& ciphertexts, Index first, Index count) const {
    for (Index block = 0; block < parameters_.blocks(); ++block) {
      take_rows(engine, ciphertexts, first, block * parameters_.block_size(), part(flips_, block, count));
    }
    clear_polynomials(engine, received(count));
    add_flips(engine, received(count), nullptr);
  }

  /// Block b of an item's error is polynomial b capacity + item.
  const Polynomials& errors() const { return errors_; }
  Index capacity() const { return capacity_; }

  /// Looks for errors of weight at most t with those syndromes. Sets found[i] on the host to 1 or 0, and returns where
  /// the space has the same.
  template <class Engine>
  const Word* decode(const Engine& engine, const ThresholdModel& model, Index count, Word* found) const {
    Progress progress(parameters_, model, count);
    for (Index caution = 0; caution < attempts && !attempt(engine, progress, caution);) ++caution;
    weigh_blocks(engine, errors_, count, found);
    for (Index i = 0; i < count; ++i) {
      found[i] = progress.active[i] == 0 && static_cast<Index>(found[i]) <= parameters_.errors() ? 1 : 0;
    }
    engine.send(active_, found, count);
    return active_;
  }

 private:
  Polynomials part(const Polynomials& blocks, Index block, Index count) const {
    return blocks.items(block * capacity_, count);
  }

  /// Whether every syndrome has reached zero, with the thresholds raised by `caution`.
  template <class Engine>
  bool attempt(const Engine& engine, Progress& progress, Index caution) const {
    const Index count = std::ssize(progress.active);
    const Polynomials syndromes = syndromes_.front(count);
    engine.send(active_, progress.active.data(), count);
    engine.each_lane(count, syndromes.words(), ResetLane{received_, syndromes, active_});
    for (Index block = 0; block < parameters_.blocks(); ++block) {
      engine.each_lane(count, syndromes.words(), ResetLane{{}, part(errors_, block, count), active_});
    }
    for (Index pass = 0;; ++pass) {
      weigh(engine, syndromes, numbers_);
      engine.fetch(progress.syndrome_weights.data(), numbers_, count);
      if (!progress.advance(pass == 0)) return true;
      if (pass == passes) return false;
      engine.send(active_, progress.active.data(), count);
      choose_flips(engine, progress, caution);
      add_flips(engine, syndromes, active_);
      weigh_blocks(engine, flips_, count, progress.flipped.data());
    }
  }

  template <class Engine>
  void choose_flips(const Engine& engine, Progress& progress, Index caution) const {
    const Index count = std::ssize(progress.active);
    rotations_.load(engine, syndromes_.front(count));
    Supports supports{support_, 0};
    for (Index block = 0; block < parameters_.blocks(); ++block) {
      supports = {supports.data + supports.weight, parameters_.block_weight(block)};
      engine.send(numbers_, progress.thresholds(block, caution), count);
      const FlipBits flip{numbers_, part(flips_, block, count), part(errors_, block, count)};
      if (supports.weight < 256) {
        rotations_.run(engine, count, CountRotations<8, FlipBits>{supports, flip}, active_);
      } else {
        rotations_.run(engine, count, CountRotations<31, FlipBits>{supports, flip}, active_);
      }
    }
  }

  template <class Engine>
  void add_flips(const Engine& engine, const Polynomials& syndromes, const Word* active) const {
    Supports supports{support_, 0};
    for (Index block = 0; block < parameters_.blocks(); ++block) {
      supports = {supports.data + supports.weight, parameters_.block_weight(block)};
      rotations_.load(engine, part(flips_, block, syndromes.count));
      rotations_.run(engine, syndromes.count, AddRotations{supports, syndromes}, active);
    }
  }

  template <class Engine>
  void weigh_blocks(const Engine& engine, const Polynomials& blocks, Index count, Word* totals) const {
    for (Index block = 0; block < parameters_.blocks(); ++block) {
      weigh(engine, part(blocks, block, count), numbers_, block == 0 ? Update::assign : Update::add);
    }
    engine.fetch(totals, numbers_, count);
  }

  qc_mdpc::Parameters parameters_;
  const std::uint32_t* support_;
  Index capacity_;
  OpenRotations rotations_;
  Polynomials received_;
  Polynomials syndromes_;
  Polynomials flips_;
  Polynomials errors_;
  Word* active_;
  /// Weights on their way to the host, and thresholds on their way back.
  Word* numbers_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::mdpc
