// bench_qc_mdpc: textbook QC-MDPC McEliece, which is for study only, and its ring. A scheme's size is n0-p-w-t.
#include <algorithm>
#include <string>
#include <type_traits>
#include <vector>

#include <bitloom/matrix.hpp>
#include <bitloom/qc_mdpc.hpp>

#include "qc_mdpc/ring.hpp"
#include "support/harness.hpp"
#include "support/peak_memory.hpp"

namespace {

using bitloom::Context;
using bitloom::DenseQcMdpc;
using bitloom::Index;
using bitloom::Matrix;
using bitloom::QcMdpc;
using bitloom::qc_mdpc::Parameters;

/// A key pair, messages, and room for their ciphertexts and their decryptions.
template <template <class> class Route, class Space>
class Exchange {
 public:
  using Scheme = Route<Space>;
  static constexpr bool dense = std::is_same_v<Scheme, DenseQcMdpc<Space>>;

  static typename Scheme::KeyPair generate_keys([[maybe_unused]] Context<Space>& context, const Parameters& parameters,
                                                bitloom::SeededRandom& random) {
    if constexpr (dense) {
      return Scheme::generate_keys(context, parameters, random);
    } else {
      return Scheme::generate_keys(parameters, random);
    }
  }

  Exchange(Context<Space>& context, const Parameters& parameters, bitloom::SeededRandom& random, Index count = 1)
      : random_(random),
        keys_(generate_keys(context, parameters, random)),
        messages_(context, count, parameters.message_bits()),
        ciphertexts_(context, count, parameters.ciphertext_bits()),
        decrypted_(context, count, parameters.message_bits()) {
    bitloom::fill_random(context, 1, messages_);
  }

  void encrypt(Context<Space>& context) {
    Scheme::encrypt(context, keys_.public_key, messages_, ciphertexts_, random_);
  }

  bool decrypt(Context<Space>& context) {
    const auto decoded = Scheme::decrypt(context, keys_.secret_key, ciphertexts_, decrypted_);
    if constexpr (dense) {
      return decoded;
    } else {
      return std::find(decoded.begin(), decoded.end(), false) == decoded.end();
    }
  }

  bool recovers(Context<Space>& context) { return decrypt(context) && bitloom::equal(context, decrypted_, messages_); }

  bool round_trip(Context<Space>& context) {
    encrypt(context);
    return recovers(context);
  }

 private:
  bitloom::SeededRandom& random_;
  typename Scheme::KeyPair keys_;
  Matrix<Space> messages_;
  Matrix<Space> ciphertexts_;
  Matrix<Space> decrypted_;
};

/// Each call wipes all of its Context's work space, so key generation, which enlarges it, gets a Context of its own.
template <template <class> class Route, class Space>
Exchange<Route, Space> set_up(const Space& space, const Parameters& parameters, bitloom::SeededRandom& random,
                              Index count) {
  Context<Space> context(space);
  return {context, parameters, random, count};
}

template <template <class> class Route, class Space>
void time_keygen(benchmark::State& state, Context<Space>& context, const Parameters& parameters) {
  bitloom::SeededRandom random(1);
  // This also warms the Context.
  bench::check(state, Exchange<Route, Space>(context, parameters, random).round_trip(context));
  for ([[maybe_unused]] auto iteration : state) Exchange<Route, Space>::generate_keys(context, parameters, random);
}

template <template <class> class Route, class Space>
void time_encrypt(benchmark::State& state, Context<Space>& context, const Parameters& parameters, Index count = 1) {
  bitloom::SeededRandom random(1);
  auto exchange = set_up<Route>(context.space(), parameters, random, count);
  bench::measure(state, context, [&] { exchange.encrypt(context); });
  bench::check(state, exchange.recovers(context));
}

template <template <class> class Route, class Space>
void time_decrypt(benchmark::State& state, Context<Space>& context, const Parameters& parameters, Index count = 1) {
  bitloom::SeededRandom random(1);
  auto exchange = set_up<Route>(context.space(), parameters, random, count);
  bench::check(state, exchange.round_trip(context));
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(exchange.decrypt(context));
}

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
