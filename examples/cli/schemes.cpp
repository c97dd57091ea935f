// bitloom schemes
#include <array>
#include <cstdint>
#include <iomanip>
#include <iostream>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "commands.hpp"
#include "paragraph.hpp"
#include "scheme_table.hpp"
#include "spaces.hpp"
#include "study_schemes.hpp"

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

constexpr const char* audit_notice = "None of this code has been audited. docs/security.md says what is promised.";

constexpr const char* hybrid_notice =
    "Prefer a hybrid, whose name ends in +X25519, to a bare KEM: an attacker must break both of its parts. A quantum "
    "computer would leave only the KEM, so its standing still matters.";

struct ListedScheme {
  std::string name;
  Standing standing;
  /// Only a KEM has a shared secret.
  std::map<Role, std::uint64_t> sizes;
};

template <class Textbook, class Parameters>
ListedScheme listed_study_scheme(const std::string& name, Standing standing, const Parameters& set) {
  return {name,
          standing,
          {{Role::public_key, Textbook::PublicKey::size(set)},
           {Role::secret_key, Textbook::SecretKey::size(set)},
           {Role::ciphertext, (set.ciphertext_bits() + 7) / 8}}};
}

std::vector<ListedScheme> listed_schemes() {
  std::vector<ListedScheme> listed;
  for (const Scheme& scheme : all_schemes()) {
    listed.push_back({scheme.name, scheme.standing, {}});
    for (const SizeColumn& column : size_columns) listed.back().sizes[column.role] = scheme.size(column.role);
  }
  const Scheme& signing = signing_scheme();
  listed.push_back({signing.name, signing.standing, {}});
  for (const Role role : {Role::public_key, Role::secret_key}) listed.back().sizes[role] = bare_size(signing, role);
  for (const auto& [name, set] : bitloom::qc_mdpc::standard_sets) {
    listed.push_back(listed_study_scheme<bitloom::QcMdpc<Cpu>>(std::string(name), qc_mdpc_standing, set));
  }
  for (const bitloom::olsc::Parameters& set : published_olsc_sets) {
    listed.push_back(listed_study_scheme<bitloom::Olsc<Cpu>>(set.name(), olsc_standing, set));
  }
  return listed;
}

Report schemes_report() {
  Report report;
  for (const ListedScheme& scheme : listed_schemes()) {
    Report entry;
    entry.add("name", scheme.name);
    entry.add("standing", std::string(scheme.standing.summary));
    entry.add("details", std::string(scheme.standing.details));
    for (const SizeColumn& column : size_columns) {
      if (scheme.sizes.contains(column.role)) entry.add(column.json_key, scheme.sizes.at(column.role));
    }
    report.append("schemes", entry);
  }
  report.add("notice", std::string(audit_notice));
  return report;
}

template <class Cell>
void print_scheme_row(std::string_view name, const Cell& cell, std::string_view standing) {
  std::cout << std::left << std::setw(33) << name << std::right;
  for (const SizeColumn& column : size_columns) std::cout << std::setw(12) << cell(column);
  std::cout << "  " << standing << '\n';
}

void print_schemes() {
  print_scheme_row("scheme (sizes in bytes)", [](const SizeColumn& column) { return column.heading; }, "standing");
  const std::vector<ListedScheme> listed = listed_schemes();
  for (const ListedScheme& scheme : listed) {
    const auto size = [&](const SizeColumn& column) {
      return scheme.sizes.contains(column.role) ? std::to_string(scheme.sizes.at(column.role)) : "-";
    };
    print_scheme_row(scheme.name, size, scheme.standing.summary);
  }

  print_paragraph(hybrid_notice);
  std::set<std::string_view> printed;
  for (const ListedScheme& scheme : listed) {
    if (printed.insert(scheme.standing.details).second) print_paragraph(scheme.standing.details);
  }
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
