// The ranks that mpirun or srun started. Without such a launcher, MPI is never touched.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <initializer_list>
#include <iostream>
#include <memory>
#include <string>
#include <string_view>
#include <thread>

#include <bitloom/analysis/dfr/ranks.hpp>
#ifdef BITLOOM_WITH_MPI
#include <bitloom/interop/mpi_campaign.hpp>
#endif

#include "spaces.hpp"

namespace cli {

inline bool any_is_set(std::initializer_list<const char*> variables) {
  return std::ranges::any_of(variables, [](const char* name) { return std::getenv(name) != nullptr; });
}

inline bool has_launcher() { return any_is_set({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "PMIX_RANK", "PALS_RANKID"}); }

inline bool counts_several(const char* variable) {
  const char* const count = std::getenv(variable);
  return count != nullptr && std::string_view(count) != "1";
}

/// For a process that runs alone. Others like it would each run every trial, and all write the same files.
inline void require_no_siblings(const char* cause) {
  if (counts_several("OMPI_COMM_WORLD_SIZE") || counts_several("PMI_SIZE")) {
    throw bitloom::ArgumentError(std::string("several ranks were started, but ") + cause);
  }
  // These may be meant as separate campaigns.
  if (counts_several("SLURM_STEP_NUM_TASKS")) {
    std::cerr << "warning: this is one of several Slurm tasks, which do not share their trials: " << cause << '\n';
  }
}

#ifdef BITLOOM_WITH_MPI
class Launch {
 public:
  Launch() {
    if (!has_launcher()) {
      require_no_siblings("MPI did not start them\nhint: use mpirun, or srun --mpi=pmix");
      return;
    }
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    ranks_ = std::make_unique<bitloom::detail::dfr::MpiRanks>(world());
    if (ranks_->count() == 1) {
      require_no_siblings("this MPI sees only one\nhint: use the mpirun of the MPI that bitloom was built with");
    }
    MPI_Comm node{};
    MPI_Comm_split_type(world(), MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL,
                        &node);  // NOLINT(bugprone-casting-through-void)
    MPI_Comm_size(node, &ranks_on_node_);
    MPI_Comm_free(&node);
  }

  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;
  ~Launch() {
    if (has_launcher()) MPI_Finalize();
  }

  const bitloom::detail::dfr::Ranks& ranks() const { return *ranks_; }
  int ranks_on_node() const { return ranks_on_node_; }

 private:
  static MPI_Comm world() { return MPI_COMM_WORLD; }  // NOLINT(bugprone-casting-through-void): inside Open MPI's macro

  std::unique_ptr<bitloom::detail::dfr::Ranks> ranks_ = std::make_unique<bitloom::detail::dfr::Ranks>();
  int ranks_on_node_ = 1;
};
#else
class Launch {
 public:
  Launch() { require_no_siblings("this build has no MPI\nhint: install MPI, then configure and build again"); }

  const bitloom::detail::dfr::Ranks& ranks() const { return ranks_; }
  static int ranks_on_node() { return 1; }

 private:
  bitloom::detail::dfr::Ranks ranks_;
};
#endif

/// Unless the user chose, the ranks of a node divide its processors, and none takes more than it is bound to.
inline Settings with_shared_cores(Settings settings, [[maybe_unused]] const Launch& launch) {
#ifdef KOKKOS_ENABLE_OPENMP
  if (settings.threads == 0 && launch.ranks_on_node() > 1 && !any_is_set({"OMP_NUM_THREADS"})) {
    const int share = static_cast<int>(std::thread::hardware_concurrency()) / launch.ranks_on_node();
    settings.threads = std::clamp(std::min(share, omp_get_max_threads()), 1, most_threads);
  }
#endif
  return settings;
}

}  // namespace cli
