// bitloom estimate
#include <cstdint>
#include <iomanip>
#include <iostream>
#include <memory>
#include <string>

#include "attacks.hpp"
#include "choice.hpp"
#include "commands.hpp"
#include "paragraph.hpp"
#include "scheme_table.hpp"
#include "spaces.hpp"
#include "study_schemes.hpp"

namespace cli {
namespace {

struct EstimateArguments {
  std::string scheme;
  bitloom::Index length = not_given;
  bitloom::Index dimension = not_given;
  bitloom::Index errors = not_given;
  bitloom::Index symbol_bits = not_given;
};

/// Bare numbers have no name and no standing.
struct Subject {
  std::string name;
  Standing standing;
  Attacks attacks;
};

Subject chosen_subject(const EstimateArguments& arguments) {
  const auto& [name, length, dimension, errors, symbol_bits] = arguments;
  if (!named_in_place_of(name, {{"--length", length},
                                {"--dimension", dimension},
                                {"--errors", errors},
                                {"--symbol-bits", symbol_bits, false}})) {
    return {"", {}, {{"message", {length, dimension, errors, or_one_bit(symbol_bits)}}}};
  }
  if (is_qc_mdpc(name)) {
    const bitloom::qc_mdpc::Parameters set = bitloom::qc_mdpc::parameters_named(name);
    return {set.name(), qc_mdpc_standing, attacks_on(set)};
  }
  if (is_olsc(name)) {
    const bitloom::olsc::Parameters set = bitloom::olsc::parameters_named(name);
    return {set.name(), olsc_standing, attacks_on(set)};
  }
  const Scheme& scheme = scheme_named(name);
  return {scheme.name, scheme.standing, scheme.attacks};
}

Report attack_report(const bitloom::isd::Problem& problem) {
  Report report;
  report.add("length", problem.length);
  report.add("dimension", problem.dimension);
  report.add("errors", problem.errors);
  report.add("syndromes", problem.syndromes);
  report.add("solutions", problem.solutions);
  for (const NamedAlgorithm& named : isd_algorithms) {
    const bitloom::isd::Cost cost = bitloom::isd::estimate(problem, named.algorithm);
    Report entry;
    entry.add("log2_time", cost.log2_time);
    entry.add("log2_memory", cost.log2_memory);
    entry.add("log2_iterations", cost.log2_iterations);
    entry.add("p", std::int64_t{cost.p});
    entry.add("l", std::int64_t{cost.l});
    report.add(named.name, entry);
  }
  return report;
}

template <class... Cells>
void print_cost_row(const char* name, const Cells&... cells) {
  std::cout << "  " << std::left << std::setw(12) << name << std::right << std::fixed << std::setprecision(2);
  ((std::cout << ' ' << std::setw(11) << cells), ...);
  std::cout << '\n';
}

void print_attack(const Attack& attack) {
  const bitloom::isd::Problem& problem = attack.problem;
  std::cout << attack.target << " recovery: length " << problem.length << ", dimension " << problem.dimension
            << ", weight " << problem.errors;
  if (problem.syndromes > 1) std::cout << ", any of " << problem.syndromes << " syndromes";
  if (problem.solutions > 1) std::cout << ", " << problem.solutions << " solutions";
  std::cout << '\n';
  print_cost_row("", "time", "memory", "iterations", "p", "l");
  for (const NamedAlgorithm& named : isd_algorithms) {
    const bitloom::isd::Cost cost = bitloom::isd::estimate(problem, named.algorithm);
    print_cost_row(named.name, cost.log2_time, cost.log2_memory, cost.log2_iterations, cost.p, cost.l);
  }
}

Status run_estimate(const EstimateArguments& arguments, const Settings& settings) {
  require_space(settings);
  const Subject subject = chosen_subject(arguments);
  // This throws for a problem without an estimate, before anything is printed.
  const Report times = cheapest_times(subject.attacks);
  const bool named = !subject.name.empty();

  if (!settings.json) {
    if (named) std::cout << subject.name << ": " << subject.standing.summary << '\n';
    for (const Attack& attack : subject.attacks) print_attack(attack);
    print_paragraph(
        std::string("Time in bit operations, memory in bits and iterations are base-2 logarithms. Note that ") +
        estimate_notice + '.');
    if (named) print_paragraph(subject.standing.details);
    return Status::done;
  }

  Report report;
  if (named) {
    report.add("scheme", subject.name);
    report.add("standing", std::string(subject.standing.summary));
    report.add("details", std::string(subject.standing.details));
  }
  report.add("bits", times);
  report.add("notice", std::string(estimate_notice));
  for (const Attack& attack : subject.attacks) report.add(attack.target, attack_report(attack.problem));
  std::cout << report.render(true);
  return Status::done;
}

}  // namespace

void add_estimate_command(Command program) {
  const auto arguments = std::make_shared<EstimateArguments>();
  const Command estimate = program.add_command(
      "estimate", "Bound security from above by the cost of information-set decoding; structural attacks are ignored",
      "bitloom estimate --length 3488 --dimension 2720 --errors 64",
      [arguments](const Settings& settings) { return run_estimate(*arguments, settings); });
  estimate.text({"--scheme", "NAME", "A name from 'schemes', QC-MDPC-N0-P-W-T or OLSC-Q-T, in place of the numbers"},
                arguments->scheme);
  estimate.number({"--length", "N", "The length of the code"}, arguments->length);
  estimate.number({"--dimension", "K", "Its dimension"}, arguments->dimension);
  estimate.number({"--errors", "T", "The weight of the error"}, arguments->errors);
  estimate.number({"--symbol-bits", "B", "Bits in a symbol; only 1, the default, has an estimate"},
                  arguments->symbol_bits, 1);
}

}  // namespace cli
