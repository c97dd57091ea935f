// Decoding-failure campaigns on one process. Nothing in them is secret, and nothing runs in constant time.
#pragma once

#include <vector>

#include <bitloom/analysis/campaign.hpp>
#include <bitloom/analysis/decoding.hpp>
#include <bitloom/analysis/dfr/rounds.hpp>

namespace bitloom::inline BITLOOM_ISA {
namespace detail::dfr {

template <class Decoding>
bitloom::dfr::Trial replay_trial(const Campaign& campaign, Index block_size, Index trial, const Decoding& decode) {
  decode.check();
  require_in("a trial's number", trial, 0, most_trials - 1);
  return Trials(campaign, block_size, decode).replay(trial);
}

}  // namespace detail::dfr

namespace dfr {

/// A point for each block size, in their order, with the same counts on every space. Fences.
///
/// Throws ArgumentError for an impossible campaign; FormatError for a checkpoint that is damaged or of another
/// campaign, which is left untouched; and FileError if the checkpoint cannot be read or written.
template <class Space>
std::vector<Point> run(Context<Space>& context, const Campaign& campaign) {
  return detail::dfr::run_campaign(context, {}, campaign, detail::dfr::BuiltInDecoding(campaign));
}

/// The same with `decoder` in place of the campaign's. It meets the keys and errors that Decoder::bike would.
template <class Space, OwnDecoder Functor>
std::vector<Point> run(Context<Space>& context, const Campaign& campaign, const Functor& decoder) {
  return detail::dfr::run_campaign(context, {}, campaign, detail::dfr::OwnDecoding<Functor>{decoder});
}

/// Runs the campaign's trial of that number at `block_size` again, on the calling thread. It needs no running Kokkos,
/// and ignores `block_sizes`, `trials` and the fields from `max_failures` on. Throws ArgumentError as run does.
inline Trial replay(const Campaign& campaign, Index block_size, Index trial) {
  return detail::dfr::replay_trial(campaign, block_size, trial, detail::dfr::BuiltInDecoding(campaign));
}

/// The same with `decoder` in place of the campaign's.
template <OwnDecoder Functor>
Trial replay(const Campaign& campaign, Index block_size, Index trial, const Functor& decoder) {
  return detail::dfr::replay_trial(campaign, block_size, trial, detail::dfr::OwnDecoding<Functor>{decoder});
}

}  // namespace dfr
}  // namespace bitloom::inline BITLOOM_ISA
