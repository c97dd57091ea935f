// bitloom schemes
#include <array>
#include <cstdint>
#include <iomanip>
#include <iostream>
#include <string>
#include <string_view>

#include "commands.hpp"
#include "scheme_table.hpp"
#include "spaces.hpp"

namespace cli {
namespace {

struct SizeColumn {
  Role role;
  const char* heading;
  const char* json_key;
};

constexpr std::array<SizeColumn, 4> size_columns{{{Role::public_key, "public key", "public_key_bytes"},
                                                  {Role::secret_key, "secret key", "secret_key_bytes"},
                                                  {Role::ciphertext, "ciphertext", "ciphertext_bytes"},
                                                  {Role::shared_secret, "secret", "shared_secret_bytes"}}};

constexpr const char* study_scheme = "QC-MDPC";
constexpr Standing study_standing{
    "for study only",
    "Textbook QC-MDPC shows its message in the ciphertext, so never protect data with it. "
    "It has free parameters and no key files: see 'bitloom roundtrip qc-mdpc --help'."};
constexpr const char* audit_notice = "None of this code has been audited. docs/security.md says what is promised.";

Report standing_report(const std::string& name, const Standing& standing) {
  Report report;
  report.add("name", name);
  report.add("standing", std::string(standing.summary));
  report.add("details", std::string(standing.details));
  return report;
}

Report schemes_report() {
  Report report;
  for (const Scheme& scheme : all_schemes()) {
    Report entry = standing_report(scheme.name, scheme.standing);
    for (const SizeColumn& column : size_columns) entry.add(column.json_key, std::uint64_t{scheme.size(column.role)});
    report.append("schemes", entry);
  }
  report.append("schemes", standing_report(study_scheme, study_standing));
  report.add("notice", std::string(audit_notice));
  return report;
}

template <class Cell>
void print_scheme_row(std::string_view name, const Cell& cell, std::string_view standing) {
  std::cout << std::left << std::setw(26) << name << std::right;
  for (const SizeColumn& column : size_columns) std::cout << std::setw(12) << cell(column);
  std::cout << "  " << standing << '\n';
}

void print_paragraph(std::string_view text) {
  constexpr std::size_t width = 100;
  std::cout << '\n';
  while (text.size() > width) {
    const std::size_t line = text.rfind(' ', width);
    std::cout << text.substr(0, line) << '\n';
    text.remove_prefix(line + 1);
  }
  std::cout << text << '\n';
}

void print_schemes() {
  print_scheme_row("scheme (sizes in bytes)", [](const SizeColumn& column) { return column.heading; }, "standing");
  for (const Scheme& scheme : all_schemes()) {
    print_scheme_row(
        scheme.name, [&](const SizeColumn& column) { return scheme.size(column.role); }, scheme.standing.summary);
  }
  print_scheme_row(study_scheme, [](const SizeColumn& /*column*/) { return "-"; }, study_standing.summary);

  std::string_view printed;
  for (const Scheme& scheme : all_schemes()) {
    if (scheme.standing.details != printed) print_paragraph(scheme.standing.details);
    printed = scheme.standing.details;
  }
  print_paragraph(study_standing.details);
  print_paragraph(audit_notice);
}

}  // namespace

void add_schemes_command(Command program) {
  program.add_command("schemes", "List the schemes, with their sizes and how far they can be trusted",
                      "bitloom schemes --json", [](const Settings& settings) {
                        require_space(settings);
                        if (settings.json) {
                          std::cout << schemes_report().render(true);
                        } else {
                          print_schemes();
                        }
                        return Status::done;
                      });
}

}  // namespace cli
