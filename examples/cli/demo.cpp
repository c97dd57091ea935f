// bitloom demo
#include <cstdint>
#include <iostream>
#include <memory>
#include <string>
#include <type_traits>

#include <bitloom/matrix.hpp>

#include "commands.hpp"
#include "limit.hpp"
#include "report.hpp"
#include "scheme_table.hpp"
#include "spaces.hpp"
#include "stopwatch.hpp"
#include "trip.hpp"

namespace cli {
namespace {

constexpr bitloom::Index default_demo_size = 16384;

/// Returns whether the matrix times its inverse is the identity.
template <class Space>
bool invert_and_check(bitloom::Context<Space>& context, bitloom::Index size, Report& report) {
  bitloom::Matrix<Space> a(context, size, size);
  bitloom::Matrix<Space> a_inverse(context, size, size);
  bitloom::Matrix<Space> product(context, size, size);

  // Most random matrices are singular. The first seed gives one that is not at the default size.
  Stopwatch clock;
  std::uint64_t seed = 3;
  do {
    bitloom::fill_random(context, seed++, a);
    context.fence();
    clock.lap();
  } while (!bitloom::inverse(context, a, a_inverse));
  const double inverse_seconds = clock.lap();

  bitloom::multiply(context, a, a_inverse, product);
  context.fence();
  const double multiply_seconds = clock.lap();
  bitloom::fill_identity(context, a);
  const bool correct = bitloom::equal(context, product, a);

  report.add("size", size);
  report.add("inverse_seconds", inverse_seconds);
  report.add("multiply_seconds", multiply_seconds);
  report.add("product_is_identity", correct);
  return correct;
}

/// Returns whether both sides hold the same secret.
template <class Space>
bool exchange_and_check(const Scheme& scheme, Report& report) {
  const KemCalls& calls = std::is_same_v<Space, Cpu> ? scheme.on_cpu : scheme.on_gpu;
  Exchange exchange(scheme);
  const bitloom::SystemRandom random;
  Stopwatch clock;
  calls.generate_keys(exchange.public_key, exchange.secret_key, random);
  const double keygen_seconds = clock.lap();
  calls.encapsulate(exchange.public_key, exchange.ciphertext, exchange.sent, random);
  const double encaps_seconds = clock.lap();
  calls.decapsulate(exchange.secret_key, exchange.ciphertext, exchange.received);
  const double decaps_seconds = clock.lap();

  report.add("scheme", scheme.name);
  report.add("standing", std::string(scheme.standing.summary));
  report.add("keygen_seconds", keygen_seconds);
  report.add("encaps_seconds", encaps_seconds);
  report.add("decaps_seconds", decaps_seconds);
  report.add("secrets_agree", exchange.agrees());
  return exchange.agrees();
}

template <class Space>
Status run_demo(bitloom::Context<Space>& context, bitloom::Index size, const Settings& settings) {
  require_within_limit(default_max_bytes(), size, size);
  Report inversion;
  const bool inverted = invert_and_check(context, size, inversion);

  bitloom::SeededRandom random(1);
  Trip<bitloom::DenseQcMdpc<Space>> qc_mdpc(context, {2, 4801, 90, 84}, random);
  qc_mdpc.send_random();
  Trip<bitloom::Olsc<Space>> olsc(context, {59, 30}, random);
  olsc.send_random();

  Report mceliece;
  const bool mceliece_agreed = exchange_and_check<Space>(scheme_named("Classic-McEliece-6960119f"), mceliece);
  Report bike;
  const bool bike_agreed = exchange_and_check<Space>(scheme_named("BIKE-L1"), bike);

  Report report;
  describe_space(context, report);
  report.add("inverse", inversion);
  report.add("qc_mdpc", qc_mdpc.report());
  report.add("olsc", olsc.report());
  report.add("mceliece_exchange", mceliece);
  report.add("bike_exchange", bike);
  report.add("kernels", kernel_report(context.kernels_used()));
  std::cout << report.render(settings.json);
  const bool correct = inverted && qc_mdpc.recovered() && olsc.recovered() && mceliece_agreed && bike_agreed;
  return correct ? Status::done : Status::answer_is_no;
}

}  // namespace

void add_demo_command(Command program) {
  const auto size = std::make_shared<bitloom::Index>(default_demo_size);
  const Command demo = program.add_command(
      "demo",
      "Invert a large matrix, run QC-MDPC and OLSC (insecure, for study only), and agree on secrets with Classic "
      "McEliece and BIKE",
      "bitloom demo --threads 2", [size](const Settings& settings) {
        return run_on_space(settings, [&](auto& context) { return run_demo(context, *size, settings); });
      });
  demo.number({"--size", "N", "Rows of the matrix; by default " + std::to_string(default_demo_size)}, *size, 1);
}

}  // namespace cli
