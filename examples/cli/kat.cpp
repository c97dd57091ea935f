// bitloom kat
#include <array>
#include <cstdint>
#include <functional>
#include <iostream>
#include <memory>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include <bitloom/symmetric/known_answer_random.hpp>

#include "commands.hpp"
#include "hex.hpp"
#include "kem_space.hpp"
#include "output.hpp"

namespace cli {
namespace {

using bitloom::detail::KnownAnswerRandom;
using CaseSeed = std::array<std::uint8_t, KnownAnswerRandom::seed_bytes>;
using CaseFields = std::vector<std::pair<std::string, std::string>>;

/// Text is printed case by case, but JSON is held whole, and a case may take megabytes.
constexpr std::int64_t most_json_cases = 100;

struct KatArguments {
  std::string scheme;
  std::int64_t count = 0;
};

/// Each case is also decapsulated, by `checker`.
CaseFields known_answer(const Scheme& scheme, const KemCalls& checker, const CaseSeed& seed) {
  KnownAnswerRandom random(seed);
  Exchange exchange(scheme);
  scheme.on_cpu.generate_keys(exchange.public_key, exchange.secret_key, std::ref(random));
  scheme.on_cpu.encapsulate(exchange.public_key, exchange.ciphertext, exchange.sent, std::ref(random));
  checker.decapsulate(exchange.secret_key, exchange.ciphertext, exchange.received);
  if (!exchange.agrees()) throw bitloom::Error("a known answer does not decapsulate, so this build is faulty");

  const auto hex = [](BytesIn bytes) {
    const auto digits = to_hex(bytes, 'A');
    return std::string(digits.begin(), digits.end());
  };
  return {{"seed", hex(seed)},
          {"pk", hex(exchange.public_key)},
          {"sk", hex(exchange.secret_key)},
          {"ct", hex(exchange.ciphertext)},
          {"ss", hex(exchange.sent)}};
}

void print_case(std::int64_t index, const CaseFields& fields) {
  std::cout << (index == 0 ? "" : "\n") << "count = " << index << '\n';
  for (const auto& [name, digits] : fields) std::cout << name << " = " << digits << '\n';
  flush_standard_output();
}

Report case_report(std::int64_t index, const CaseFields& fields) {
  Report report;
  report.add("count", index);
  for (const auto& [name, digits] : fields) report.add(name, digits);
  return report;
}

Status run_kat(const KatArguments& arguments, const Settings& settings) {
  const Scheme& scheme = scheme_named(arguments.scheme);
  if (settings.json && arguments.count > most_json_cases) {
    throw bitloom::ArgumentError("--count can be at most " + std::to_string(most_json_cases) + " with --json");
  }
  note_seeded_on_cpu(settings, "the CPU makes each case, and the GPU decapsulates it as a check");

  return run_kem(settings, scheme, [&](const KemCalls& calls) {
    CaseSeed seed{};
    std::iota(seed.begin(), seed.end(), std::uint8_t{0});
    KnownAnswerRandom seeds(seed);
    Report report;
    report.add("scheme", scheme.name);
    for (std::int64_t index = 0; index < arguments.count; ++index) {
      seeds(seed);
      const CaseFields fields = known_answer(scheme, calls, seed);
      if (settings.json) {
        report.append("cases", case_report(index, fields));
      } else {
        print_case(index, fields);
      }
    }
    if (settings.json) std::cout << report.render(true);
    return Status::done;
  });
}

}  // namespace

void add_kat_command(Command program) {
  const auto arguments = std::make_shared<KatArguments>();
  const Command kat =
      program.add_command("kat", "Print a scheme's known answers, from NIST's test generator",
                          "bitloom kat --scheme Classic-McEliece-348864 --count 1 | sha256sum",
                          [arguments](const Settings& settings) { return run_kat(*arguments, settings); });
  kat.text({"--scheme", "NAME", "One of those that 'bitloom schemes' lists", true}, arguments->scheme);
  kat.number({"--count", "N", "How many cases", true}, arguments->count, 1);
}

}  // namespace cli
