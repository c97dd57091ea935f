#include "scheme_table.hpp"

#include <type_traits>

#include <bitloom/bike.hpp>
#include <bitloom/core/names.hpp>
#include <bitloom/mceliece.hpp>

namespace cli {
namespace {

struct Family {
  Standing standing;
  std::size_t seed_bytes;
  bool keys_for_one_use;
};

constexpr Family classic_mceliece{
    {"security levels in doubt",
     "NIST did not select Classic McEliece. ISO/IEC 18033-2 includes it, without the 348864 size. Heuristic attacks "
     "published in 2026 put its claimed security levels in doubt, and Germany's BSI advises against it for new "
     "developments."},
    32,
    false};

constexpr Family bike{
    {"a key pair is for one use",
     "NIST did not select BIKE. Its failure rate is extrapolated, not proved, and decoding failures can reveal a key "
     "that is used again, so make a new key pair for each exchange."},
    64,
    true};

Attacks attacks_on_shape(const bitloom::detail::mceliece::Shape& shape) {
  return {{"message", {shape.n, shape.key_cols(), shape.t}}};
}

Attacks attacks_on_shape(const bitloom::detail::bike::Shape& shape) {
  return quasi_cyclic_attacks(2, shape.r, 2 * shape.d, shape.t);
}

template <class Kem>
Scheme table_entry(const Family& family) {
  using Parameters = typename Kem::parameters;
  Scheme scheme{std::string(Kem::name),
                family.standing,
                attacks_on_shape(bitloom::detail::KemFormat<Parameters>::shape),
                family.seed_bytes,
                family.keys_for_one_use,
                &bitloom::detail::KemFormat<Parameters>::size,
                &bitloom::detail::require_valid<Parameters>,
                erase_type<SingleCalls<Kem>>(),
                {}};
  if constexpr (!std::is_same_v<typename Kem::execution_space, Kokkos::DefaultHostExecutionSpace>) {
    scheme.on_gpu = erase_type<BatchCalls<Kem>>();
  }
  return scheme;
}

/// Upper case, and Classic McEliece as its own software shortens it.
std::string short_form(std::string_view name) {
  constexpr std::string_view long_start = "CLASSIC-MCELIECE-";
  const std::string upper = bitloom::detail::upper_case(name);
  return upper.starts_with(long_start) ? "MCELIECE" + upper.substr(long_start.size()) : upper;
}

}  // namespace

const std::vector<Scheme>& all_schemes() {
  using bitloom::ClassicMcEliece;
  namespace sets = bitloom::mceliece;
  static const std::vector<Scheme> table{
      table_entry<ClassicMcEliece<sets::P348864>>(classic_mceliece),
      table_entry<ClassicMcEliece<sets::P348864f>>(classic_mceliece),
      table_entry<ClassicMcEliece<sets::P460896>>(classic_mceliece),
      table_entry<ClassicMcEliece<sets::P460896f>>(classic_mceliece),
      table_entry<ClassicMcEliece<sets::P6688128>>(classic_mceliece),
      table_entry<ClassicMcEliece<sets::P6688128f>>(classic_mceliece),
      table_entry<ClassicMcEliece<sets::P6960119>>(classic_mceliece),
      table_entry<ClassicMcEliece<sets::P6960119f>>(classic_mceliece),
      table_entry<ClassicMcEliece<sets::P8192128>>(classic_mceliece),
      table_entry<ClassicMcEliece<sets::P8192128f>>(classic_mceliece),
      table_entry<bitloom::Bike<bitloom::bike::L1>>(bike),
      table_entry<bitloom::Bike<bitloom::bike::L3>>(bike),
      table_entry<bitloom::Bike<bitloom::bike::L5>>(bike),
  };
  return table;
}

const Scheme* find_scheme(const std::string& name) {
  for (const Scheme& scheme : all_schemes()) {
    if (short_form(scheme.name) == short_form(name)) return &scheme;
  }
  return nullptr;
}

bool is_qc_mdpc(const std::string& name) { return short_form(name).starts_with("QC-MDPC"); }

bool is_olsc(const std::string& name) { return short_form(name).starts_with("OLSC"); }

std::string why_no_kem(const std::string& name) {
  if (is_qc_mdpc(name)) {
    return "QC-MDPC is for study only, and is not a KEM\nhint: use BIKE, or see 'bitloom roundtrip qc-mdpc --help'";
  }
  if (!is_olsc(name)) return "";
  return "OLSC is insecure, for study only, and is not a KEM\nhint: see 'bitloom roundtrip olsc --help'";
}

const Scheme& scheme_named(const std::string& name) {
  if (const Scheme* scheme = find_scheme(name)) return *scheme;
  if (const std::string why = why_no_kem(name); !why.empty()) throw bitloom::ArgumentError(why);
  throw bitloom::ArgumentError("'" + name + "' is not a scheme\nhint: 'bitloom schemes' lists them");
}

}  // namespace cli
