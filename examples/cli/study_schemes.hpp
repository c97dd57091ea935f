// What the program says of the two textbook schemes. Each function has an overload for either's parameters.
#pragma once

#include <array>
#include <string>

#include <bitloom/olsc.hpp>
#include <bitloom/qc_mdpc.hpp>

#include "attacks.hpp"
#include "report.hpp"
#include "scheme_table.hpp"

namespace cli {

inline constexpr const char* qc_mdpc_notice =
    "textbook QC-MDPC is for study only: a ciphertext shows its message, so never protect data with it";

inline constexpr const char* olsc_notice =
    "OLSC is insecure, for study only: it misses its claimed security, wider symbols are weaker still, its public code "
    "does not look random, and ciphertexts can be altered, so never protect data with it";

inline constexpr Standing qc_mdpc_standing{
    "for study only",
    "Textbook QC-MDPC shows its message in the ciphertext, so never protect data with it. Its sets are named by the "
    "bits of security claimed in 2013 and the number of blocks. It is not a KEM: see 'bitloom roundtrip qc-mdpc "
    "--help'."};

inline constexpr Standing olsc_standing{
    "insecure, for study only",
    "Never protect data with OLSC. Information-set decoding breaks OLSC-101-50 in 2^74 bit operations, against a claim "
    "of 112 bits; symbols of more than one bit are far weaker; the public code does not look random; and ciphertexts "
    "can be altered. Its sets are named by the order and the errors. It is not a KEM: see 'bitloom roundtrip olsc "
    "--help'."};

/// Those of Agrawal, Bu and Kinsy.
inline constexpr std::array<bitloom::olsc::Parameters, 10> published_olsc_sets{
    {{19, 10}, {41, 20}, {59, 30}, {79, 40}, {101, 50}, {127, 60}, {149, 70}, {163, 80}, {191, 90}, {199, 100}}};

inline Attacks attacks_on(const bitloom::qc_mdpc::Parameters& set) {
  return quasi_cyclic_attacks(set.blocks(), set.block_size(), set.weight(), set.errors());
}

inline Attacks attacks_on(const bitloom::olsc::Parameters& set) {
  return {{"message", {set.ciphertext_bits(), set.message_bits(), set.errors(), set.symbol_bits()}}};
}

inline bitloom::Index rows_per_message(const bitloom::qc_mdpc::Parameters& /*set*/) { return 1; }
inline bitloom::Index rows_per_message(const bitloom::olsc::Parameters& set) { return set.symbol_bits(); }

inline void describe(const bitloom::qc_mdpc::Parameters& set, Report& report) {
  report.add("notice", std::string(qc_mdpc_notice));
  report.add("blocks", set.blocks());
  report.add("block_size", set.block_size());
  report.add("weight", set.weight());
}

inline void describe(const bitloom::olsc::Parameters& set, Report& report) {
  report.add("notice", std::string(olsc_notice));
  report.add("order", set.order());
  report.add("symbol_bits", set.symbol_bits());
}

}  // namespace cli
