// bench_qc_mdpc: textbook QC-MDPC McEliece, which is for study only, and its ring. A scheme's size is n0-p-w-t.
#include <string>

#include <bitloom/matrix.hpp>
#include <bitloom/qc_mdpc.hpp>

#include "qc_mdpc/ring.hpp"
#include "support/harness.hpp"
#include "support/peak_memory.hpp"
#include "support/textbook.hpp"

namespace {

using bench::Exchange;
using bench::time_decrypt;
using bench::time_encrypt;
using bench::time_keygen;
using bitloom::Context;
using bitloom::DenseQcMdpc;
using bitloom::Index;
using bitloom::QcMdpc;
using bitloom::qc_mdpc::Parameters;

/// Every run starts with a fresh Context, so allocating, wiping and freeing are all timed.
template <template <class> class Route, class Space>
void time_round_trip(benchmark::State& state, Context<Space>& context, const Parameters& parameters) {
  bitloom::SeededRandom random(1);
  const auto round_trip = [&] {
    Context<Space> fresh(context.space());
    return Exchange<Route, Space>(fresh, parameters, random).round_trip(fresh);
  };
  {
    // Kokkos fences around each launch while it has callbacks, so the memory is measured outside the timing.
    const bench::PeakMemory<Space> memory;
    bench::check(state, round_trip());
    memory.report(state);
  }
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(round_trip());
}

template <template <class> class Route>
void add_one_message(const std::string& suffix, const std::string& size, const Parameters& row) {
  using bench::add_on_every_space;
  add_on_every_space("encrypt" + suffix, size,
                     [=](auto& state, auto& context) { time_encrypt<Route>(state, context, row); });
  add_on_every_space("decrypt" + suffix, size,
                     [=](auto& state, auto& context) { time_decrypt<Route>(state, context, row); });
  add_on_every_space("roundtrip" + suffix, size,
                     [=](auto& state, auto& context) { time_round_trip<Route>(state, context, row); });
}

void add_scheme(const Parameters& row) {
  const std::string size = row.name().substr(std::string("QC-MDPC-").size());
  // Compact keys are made on the calling thread, whatever the space.
  bench::add("keygen", "cpu1", size, [=](benchmark::State& state) {
    bitloom::Context context(bench::one_thread());
    time_keygen<QcMdpc>(state, context, row);
  });
  add_one_message<QcMdpc>("", size, row);
  bench::add_batch_on_every_space("encrypt_batch", size, {256, 1 << 15}, [=](auto& state, auto& context, Index count) {
    time_encrypt<QcMdpc>(state, context, row, count);
  });
  bench::add_batch_on_every_space("decrypt_batch", size, {64, 1 << 14}, [=](auto& state, auto& context, Index count) {
    time_decrypt<QcMdpc>(state, context, row, count);
  });
  bench::add_on_every_space("keygen_dense", size,
                            [=](auto& state, auto& context) { time_keygen<DenseQcMdpc>(state, context, row); });
  add_one_message<DenseQcMdpc>("_dense", size, row);
}

}  // namespace

void bench::register_benchmarks() {
  benchmark::AddCustomContext("scheme", "textbook QC-MDPC McEliece: for study only, it protects no data");
  for (const Parameters& row :
       {Parameters(2, 4801, 90, 84), Parameters(2, 9857, 142, 134), Parameters(4, 6803, 340, 68),
        Parameters(2, 24000, 60, 20), Parameters(2, 32771, 274, 264)}) {
    add_scheme(row);
  }
  add_rings();
}
