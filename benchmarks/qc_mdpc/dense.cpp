// Textbook QC-MDPC McEliece, which is for study only, by dense matrices. A size is n0-p-w-t.
#include <string>

#include <bitloom/matrix.hpp>
#include <bitloom/qc_mdpc.hpp>

#include "support/harness.hpp"
#include "support/peak_memory.hpp"

namespace {

using bitloom::Context;
using bitloom::DenseQcMdpc;
using bitloom::Matrix;
using bitloom::qc_mdpc::Parameters;

/// A key pair, a message, and room for its ciphertext and its decryption.
template <class Space>
class Exchange {
 public:
  using Scheme = DenseQcMdpc<Space>;

  Exchange(Context<Space>& context, const Parameters& parameters, bitloom::SeededRandom& random)
      : random_(random),
        keys_(Scheme::generate_keys(context, parameters, random)),
        message_(context, 1, parameters.message_bits()),
        ciphertext_(context, 1, parameters.ciphertext_bits()),
        decrypted_(context, 1, parameters.message_bits()) {
    bitloom::fill_random(context, 1, message_);
  }

  void encrypt(Context<Space>& context) { Scheme::encrypt(context, keys_.public_key, message_, ciphertext_, random_); }
  bool decrypt(Context<Space>& context) { return Scheme::decrypt(context, keys_.secret_key, ciphertext_, decrypted_); }
  bool recovers(Context<Space>& context) { return decrypt(context) && bitloom::equal(context, decrypted_, message_); }

  bool round_trip(Context<Space>& context) {
    encrypt(context);
    return recovers(context);
  }

 private:
  bitloom::SeededRandom& random_;
  typename Scheme::KeyPair keys_;
  Matrix<Space> message_;
  Matrix<Space> ciphertext_;
  Matrix<Space> decrypted_;
};

/// Each call wipes all of its Context's work space, so key generation, which enlarges it, gets a Context of its own.
template <class Space>
Exchange<Space> set_up(const Space& space, const Parameters& parameters, bitloom::SeededRandom& random) {
  Context<Space> context(space);
  return {context, parameters, random};
}

template <class Space>
void time_keygen(benchmark::State& state, Context<Space>& context, const Parameters& parameters) {
  bitloom::SeededRandom random(1);
  // This also warms the Context.
  bench::check(state, Exchange<Space>(context, parameters, random).round_trip(context));
  for ([[maybe_unused]] auto iteration : state) DenseQcMdpc<Space>::generate_keys(context, parameters, random);
}

template <class Space>
void time_encrypt(benchmark::State& state, Context<Space>& context, const Parameters& parameters) {
  bitloom::SeededRandom random(1);
  Exchange<Space> exchange = set_up(context.space(), parameters, random);
  bench::measure(state, context, [&] { exchange.encrypt(context); });
  bench::check(state, exchange.recovers(context));
}

template <class Space>
void time_decrypt(benchmark::State& state, Context<Space>& context, const Parameters& parameters) {
  bitloom::SeededRandom random(1);
  Exchange<Space> exchange = set_up(context.space(), parameters, random);
  bench::check(state, exchange.round_trip(context));
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(exchange.decrypt(context));
}

/// Every run starts with a fresh Context, so allocating, wiping and freeing are all timed.
template <class Space>
void time_round_trip(benchmark::State& state, Context<Space>& context, const Parameters& parameters) {
  bitloom::SeededRandom random(1);
  const auto round_trip = [&] {
    Context<Space> fresh(context.space());
    return Exchange<Space>(fresh, parameters, random).round_trip(fresh);
  };
  {
    // Kokkos fences around each launch while it has callbacks, so the memory is measured outside the timing.
    const bench::PeakMemory<Space> memory;
    bench::check(state, round_trip());
    memory.report(state);
  }
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(round_trip());
}

}  // namespace

void bench::register_benchmarks() {
  benchmark::AddCustomContext("scheme", "textbook QC-MDPC McEliece: for study only, it protects no data");
  for (const Parameters& row :
       {Parameters(2, 4801, 90, 84), Parameters(2, 9857, 142, 134), Parameters(4, 6803, 340, 68),
        Parameters(2, 24000, 60, 20), Parameters(2, 32771, 274, 264)}) {
    const std::string size = std::to_string(row.blocks()) + "-" + std::to_string(row.block_size()) + "-" +
                             std::to_string(row.weight()) + "-" + std::to_string(row.errors());
    add_on_every_space("keygen", size, [=](auto& state, auto& context) { time_keygen(state, context, row); });
    add_on_every_space("encrypt", size, [=](auto& state, auto& context) { time_encrypt(state, context, row); });
    add_on_every_space("decrypt", size, [=](auto& state, auto& context) { time_decrypt(state, context, row); });
    add_on_every_space("roundtrip", size, [=](auto& state, auto& context) { time_round_trip(state, context, row); });
  }
}
