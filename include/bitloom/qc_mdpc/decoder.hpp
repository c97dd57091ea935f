// A bit-flipping decoder for any parameters. The bits stay on the space; the host sees only weights, and steers.
#pragma once

#include <Kokkos_Profiling_ScopedRegion.hpp>
#include <algorithm>
#include <cstdint>
#include <span>

#include <bitloom/core/scratch.hpp>
#include <bitloom/core/secret.hpp>
#include <bitloom/matrix/compare.hpp>
#include <bitloom/qc_mdpc/flipping.hpp>
#include <bitloom/qc_mdpc/parameters.hpp>
#include <bitloom/qc_mdpc/threshold.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::mdpc {

/// It keeps secrets in the Context's work space, which the caller wipes.
template <class Space>
class Decoder {
 public:
  /// `supports` is on the host, and lists the positions of each block in turn.
  Decoder(Context<Space>& context, const qc_mdpc::Parameters& parameters, std::span<const std::uint32_t> supports)
      : context_(context),
        parameters_(parameters),
        model_(parameters),
        supports_(context, supports),
        blocks_(context, parameters.blocks()),
        syndrome_(context, 1, parameters.block_size()),
        flips_(context, parameters.blocks(), parameters.block_size()),
        doubled_syndrome_(context, 1, doubled_cols<Space>(parameters.block_size())),
        doubled_flips_(context, parameters.blocks(), doubled_syndrome_.cols()) {
    const std::uint32_t* support = supports_.data();
    for (Index block = 0; block < parameters.blocks(); ++block) {
      host_blocks_.push_back({support, parameters.block_weight(block), 0});
      support += parameters.block_weight(block);
    }
  }

  /// Looks for an error of weight at most t with that syndrome, and says whether `error`, which has a row for each
  /// block, now holds one. Fences.
  [[nodiscard]] bool decode(ConstMatrixView<Space> syndrome, MatrixView<Space> error) {
    const Kokkos::Profiling::ScopedRegion region("bitloom::qc_mdpc::decode");
    for (Index caution = 0; caution < attempts; ++caution) {
      if (attempt(syndrome, caution, error)) return weight(context_, error) <= parameters_.errors();
    }
    return false;
  }

 private:
  static constexpr Index attempts = 4;
  static constexpr Index passes = 30;

  /// Whether the syndrome reaches zero with the thresholds raised by `caution`.
  bool attempt(ConstMatrixView<Space> received, Index caution, MatrixView<Space> error) {
    copy_words(context_, received, syndrome_);
    clear(context_, error);
    Index syndrome_weight = weight(context_, syndrome_);
    Index idle_passes = 0;
    for (Index pass = 0; pass < passes && syndrome_weight != 0; ++pass) {
      set_thresholds(syndrome_weight, caution, idle_passes);
      choose_flips();
      if (is_zero(context_, flips_)) {
        ++idle_passes;
        continue;
      }
      idle_passes = 0;
      apply_flips(error);
      syndrome_weight = weight(context_, syndrome_);
    }
    return syndrome_weight == 0;
  }

  void set_thresholds(Index syndrome_weight, Index caution, Index idle_passes) {
    for (Block& block : host_blocks_) {
      const Index raised = std::min(model_.threshold(block.weight, syndrome_weight) + caution, block.weight);
      block.threshold = std::max(raised - idle_passes, majority_of(block.weight));
    }
    copy_items<Space, Host>(context_, blocks_.data(), host_blocks_.data(), parameters_.blocks());
  }

  void choose_flips() {
    assign_words(context_, "bitloom::qc_mdpc::double", doubled_syndrome_, DoubledWord<Space>{syndrome_});
    for_each_index(context_, "bitloom::qc_mdpc::choose_flips", parameters_.blocks() * runs(),
                   parameters_.weight() / parameters_.blocks() * Run<Space>::length,
                   ChooseFlips<Space>{blocks_.data(), doubled_syndrome_.data(), flips_, runs()});
  }

  void apply_flips(MatrixView<Space> error) {
    add_words(context_, error, flips_, error);
    assign_words(context_, "bitloom::qc_mdpc::double", doubled_flips_, DoubledWord<Space>{flips_});
    for_each_index(context_, "bitloom::qc_mdpc::update_syndrome", runs(), parameters_.weight() * Run<Space>::length,
                   UpdateSyndrome<Space>{blocks_.data(), doubled_syndrome_.data(), doubled_flips_, syndrome_});
  }

  Index runs() const { return ceil_div(parameters_.block_size(), run_bits<Space>); }

  Context<Space>& context_;
  qc_mdpc::Parameters parameters_;
  ThresholdModel model_;
  SecretVector<Block> host_blocks_;
  Scratch<std::uint32_t, Space> supports_;
  Scratch<Block, Space> blocks_;
  ScratchMatrix<Space> syndrome_;
  ScratchMatrix<Space> flips_;
  ScratchMatrix<Space> doubled_syndrome_;
  ScratchMatrix<Space> doubled_flips_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::mdpc
