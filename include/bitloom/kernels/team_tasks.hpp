// Independent tasks that are each too large for one device thread. A task is written once, over a team: one thread on
// the host, and some dozens on a device.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include <bitloom/core/scratch.hpp>
#include <bitloom/core/team.hpp>
#include <bitloom/kernels/operations.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

/// What a device's registers and atomic operations hold.
using Limb = std::uint32_t;

inline constexpr int limb_bits = 32;

struct TeamTasks {
  Index count;
  /// The memory of one team. It holds arbitrary bits when a task starts.
  Index limbs;
  /// The threads that a task can keep busy.
  Index parallelism;

  /// On a device: whole warps.
  int team_size() const { return static_cast<int>(std::min<Index>(round_up(parallelism, 32), 256)); }
};

/// (tasks, task): every thread of some team calls task(team, memory, index), for each index below tasks.count.
///
/// A team has for_each(count, body), and sum(count, body), which gives the total to all its threads; both finish before
/// they return. add and set_bits update the team's memory, and return what was there.
struct RunTeamTasks {
  static constexpr std::string_view name = "team tasks";
};

struct LoneTeam : OneThread {
  static constexpr bool alone = true;

  template <class Body>
  KOKKOS_FORCEINLINE_FUNCTION int sum(int count, const Body& body) const {
    int total = 0;
    for (int i = 0; i < count; ++i) total += body(i);
    return total;
  }

  KOKKOS_FORCEINLINE_FUNCTION static Limb add(Limb& target, Limb value) { return (target += value) - value; }

  KOKKOS_FORCEINLINE_FUNCTION static Limb set_bits(Limb& target, Limb bits) {
    const Limb old = target;
    target = old | bits;
    return old;
  }
};

template <class Member>
struct PortableTeam : KokkosTeam<Member> {
  static constexpr bool alone = false;

  template <class Body>
  KOKKOS_FORCEINLINE_FUNCTION int sum(int count, const Body& body) const {
    int total = 0;
    Kokkos::parallel_reduce(
        Kokkos::TeamThreadRange(this->member, count), [&](int i, int& part) { part += body(i); }, total);
    this->member.team_barrier();
    return total;
  }

  KOKKOS_FORCEINLINE_FUNCTION static Limb add(Limb& target, Limb value) {
    return Kokkos::atomic_fetch_add(&target, value);
  }

  KOKKOS_FORCEINLINE_FUNCTION static Limb set_bits(Limb& target, Limb bits) {
    return Kokkos::atomic_fetch_or(&target, bits);
  }
};

template <class Task>
struct TasksOfTeam {
  TeamTasks tasks;
  Task task;
  Limb* memory;
  Index stride;

  template <class Member>
  KOKKOS_FUNCTION void operator()(const Member& member) const {
    for (Index index = member.league_rank(); index < tasks.count; index += member.league_size()) {
      task(PortableTeam<Member>{{member}}, memory + member.league_rank() * stride, index);
    }
  }
};

template <class Space>
struct Kernel<Portable, RunTeamTasks, Space> {
  static constexpr std::string_view name = on_host<Space> ? "a thread for each task" : "Kokkos teams";

  template <class Task>
  static bool try_run(Context<Space>& context, const TeamTasks& tasks, const Task& task) {
    // A gap of whole pages keeps one core's prefetcher off the next core's memory.
    const Index stride = on_host<Space> ? round_up(tasks.limbs, 1024) + 1024 : round_up(tasks.limbs, 32);
    if constexpr (on_host<Space>) {
      const auto workers = static_cast<int>(std::min<Index>(threads_of(context.space()), tasks.count));
      const Scratch<Limb, Space> memory(context, workers * stride);
      run_tasks(context, "bitloom::team_tasks", tasks.count, workers,
                [&](Index index, int worker) { task(LoneTeam{}, memory.data() + worker * stride, index); });
    } else {
      constexpr Index most_teams = 2048;
      const Index fitting = std::max<Index>(1, 2 * state_of(context).piece_words / stride);
      const auto teams = static_cast<int>(std::min({tasks.count, most_teams, fitting}));
      const Scratch<Limb, Space> memory(context, teams * stride);
      Kokkos::parallel_for("bitloom::team_tasks", Kokkos::TeamPolicy<Space>(context.space(), teams, tasks.team_size()),
                           TasksOfTeam<Task>{tasks, task, memory.data(), stride});
    }
    return true;
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
