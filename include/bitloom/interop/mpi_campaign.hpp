// Decoding-failure campaigns shared among MPI ranks. It needs MPI's header and library, so bitloom.hpp leaves it out.
#pragma once

#include <cstdint>
#include <mpi.h>
#include <string>
#include <vector>

#include <bitloom/analysis/failure_rates.hpp>

namespace bitloom::inline BITLOOM_ISA {
namespace detail::dfr {

/// It makes only collective calls, which cannot be confused with the caller's own messages.
class MpiRanks : public Ranks {
 public:
  explicit MpiRanks(MPI_Comm communicator) : communicator_(communicator) {
    int started = 0;
    int ended = 0;
    MPI_Initialized(&started);
    MPI_Finalized(&ended);
    if (started == 0 || ended != 0) throw Error("MPI is not running: call MPI_Init before sharing a campaign");
    if (communicator == MPI_COMM_NULL) throw ArgumentError("a campaign cannot be shared over MPI_COMM_NULL");
    int between_groups = 0;
    check(MPI_Comm_test_inter(communicator, &between_groups));
    if (between_groups != 0) throw ArgumentError("a campaign cannot be shared over an intercommunicator");
    check(MPI_Comm_rank(communicator, &own_));
    check(MPI_Comm_size(communicator, &count_));
  }

  Index own() const override { return own_; }
  Index count() const override { return count_; }

  std::vector<Index> gather(const std::vector<Index>& numbers) const override {
    const auto each = static_cast<int>(numbers.size());
    std::vector<Index> all(numbers.size() * count_);
    check(MPI_Allgather(numbers.data(), each, MPI_INT64_T, all.data(), each, MPI_INT64_T, communicator_));
    return all;
  }

  std::string broadcast(const std::string& text, Index from) const override {
    std::string shared = text;
    shared.resize(gather({std::ssize(text)})[from]);
    check(MPI_Bcast(shared.data(), static_cast<int>(shared.size()), MPI_CHAR, static_cast<int>(from), communicator_));
    return shared;
  }

 private:
  static void check(int status) {
    if (status == MPI_SUCCESS) return;
    std::string cause(MPI_MAX_ERROR_STRING, ' ');
    int length = 0;
    MPI_Error_string(status, cause.data(), &length);
    throw Error("MPI failed: " + cause.substr(0, length));
  }

  MPI_Comm communicator_;
  int own_ = 0;
  int count_ = 0;
};

}  // namespace detail::dfr

namespace dfr {

/// run(context, campaign), with the trials shared among the ranks of `communicator` by their speed. Collective: every
/// rank passes the same campaign and gets the same points, which do not depend on the number of ranks.
///
/// Only rank 0 touches the checkpoint. Every rank calls its own `watch`, and any can stop all. An exception on one rank
/// becomes one on all. Only the calling thread calls MPI.
template <class Space>
std::vector<Point> run(Context<Space>& context, MPI_Comm communicator, const Campaign& campaign) {
  return detail::dfr::run_campaign(context, detail::dfr::MpiRanks(communicator), campaign,
                                   detail::dfr::BuiltInDecoding(campaign));
}

/// The same with `decoder` in place of the campaign's.
template <class Space, OwnDecoder Functor>
std::vector<Point> run(Context<Space>& context, MPI_Comm communicator, const Campaign& campaign,
                       const Functor& decoder) {
  return detail::dfr::run_campaign(context, detail::dfr::MpiRanks(communicator), campaign,
                                   detail::dfr::OwnDecoding<Functor>{decoder});
}

}  // namespace dfr
}  // namespace bitloom::inline BITLOOM_ISA
