// bench_olsc: McEliece over orthogonal Latin square codes, which is insecure and for study only. A size is q-t.
#include <string>

#include <bitloom/matrix.hpp>
#include <bitloom/olsc.hpp>

#include "matrix/inputs.hpp"
#include "matrix/inverse.hpp"
#include "support/harness.hpp"
#include "support/peak_memory.hpp"
#include "support/textbook.hpp"

namespace bench {
namespace {

using bitloom::Context;
using bitloom::Olsc;
using bitloom::Word;
using bitloom::olsc::Parameters;
using Host = Kokkos::DefaultHostExecutionSpace;

template <class Space>
void time_keygen_with_memory(benchmark::State& state, Context<Space>& context, const Parameters& parameters) {
  {
    // Kokkos fences around each launch while it has callbacks, so the memory is measured outside the timing.
    const PeakMemory<Space> memory;
    Context<Space> fresh(context.space());
    Olsc<Space>::generate_keys(fresh, parameters, bitloom::SeededRandom(1));
    memory.report(state);
    const auto key_pair = Olsc<Space>::PublicKey::size(parameters) + Olsc<Space>::SecretKey::size(parameters);
    state.counters["memory"] = static_cast<double>(memory.bytes()) / static_cast<double>(key_pair);
  }
  time_keygen<Olsc>(state, context, parameters);
}

/// The least that any use of a whole key costs: the XOR of all its words.
void time_read(benchmark::State& state, Index rows, Index cols) {
  const auto key = bitloom::random_matrix<Host>(rows, cols, 1);
  const bitloom::ConstMatrixView<Host> view = key;
  const Index words = view.row_words();
  Word sum = 0;
  for ([[maybe_unused]] auto iteration : state) {
    Word total = 0;
    for (Index i = 0; i < rows; ++i) {
      const Word* row = view.row(i);
      for (Index w = 0; w < words; ++w) total ^= row[w];
    }
    sum = total;
    benchmark::DoNotOptimize(sum);
  }
  state.SetBytesProcessed(state.iterations() * rows * words * Index{sizeof(Word)});

  bitloom::HostMatrix ones(1, rows);
  for (Index i = 0; i < rows; ++i) ones.set(0, i, true);
  const bitloom::HostMatrix sum_of_rows = ones * key;
  for (Index w = 0; w < words; ++w) sum ^= sum_of_rows.view().row(0)[w];
  check(state, sum == 0);
}

/// A batch is one product whatever the threads, so the host's does not grow with them.
template <class Body>
void add_batch(const std::string& operation, const std::string& size, Body body) {
  add_on_every_space(operation, size, [=]<class Space>(benchmark::State& state, Context<Space>& context) {
    const Index count = bitloom::detail::on_host<Space> ? 1 << 14 : 1 << 17;
    body(state, context, count);
    state.SetItemsProcessed(state.iterations() * count);
  });
}

void add_scheme(const Parameters& set) {
  const std::string size = std::to_string(set.order()) + "-" + std::to_string(set.errors());
  const Index k = set.message_bits();
  add_on_every_space("keygen", size, [=](auto& state, auto& context) { time_keygen_with_memory(state, context, set); });
  add_on_every_space("encrypt", size, [=](auto& state, auto& context) { time_encrypt<Olsc>(state, context, set); });
  add("read_public_key", "cpu1", size, [=](benchmark::State& state) { time_read(state, k, set.ciphertext_bits()); });
  add_on_every_space("decrypt", size, [=](auto& state, auto& context) { time_decrypt<Olsc>(state, context, set); });
  add("read_secret_key", "cpu1", size, [=](benchmark::State& state) { time_read(state, k, k); });
  add_batch("encrypt_batch", size,
            [=](auto& state, auto& context, Index count) { time_encrypt<Olsc>(state, context, set, count); });
  add_batch("decrypt_batch", size,
            [=](auto& state, auto& context, Index count) { time_decrypt<Olsc>(state, context, set, count); });
}

}  // namespace

void register_benchmarks() {
  benchmark::AddCustomContext("scheme", "OLSC McEliece: insecure, for study only");
  for (const Parameters& set : {Parameters(19, 10), Parameters(41, 20), Parameters(101, 50), Parameters(199, 100)}) {
    add_scheme(set);
  }
  const Index k = Parameters(101, 50).message_bits();
  const Problem scrambler{k, k};
  add("inverse", "cpu1", scrambler.size(), [=](benchmark::State& state) {
    Context context(one_thread());
    time_inverse(state, context, scrambler);
  });
  if constexpr (have_m4ri) add_m4ri_inverse(scrambler);
}

}  // namespace bench
