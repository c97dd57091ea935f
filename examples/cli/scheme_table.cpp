#include "scheme_table.hpp"

#include <cctype>
#include <type_traits>

#include <bitloom/bike.hpp>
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

template <class Kem>
Scheme table_entry(const Family& family) {
  using Parameters = typename Kem::parameters;
  Scheme scheme{std::string(Kem::name),
                family.standing,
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

/// Lower case, and Classic McEliece as its own software spells it.
std::string short_form(std::string name) {
  constexpr std::string_view long_start = "classic-mceliece-";
  for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return name.starts_with(long_start) ? "mceliece" + name.substr(long_start.size()) : name;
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

bool is_qc_mdpc(const std::string& name) { return short_form(name).starts_with("qc-mdpc"); }

const Scheme& scheme_named(const std::string& name) {
  if (const Scheme* scheme = find_scheme(name)) return *scheme;
  if (is_qc_mdpc(name)) throw bitloom::ArgumentError(qc_mdpc_is_no_kem);
  throw bitloom::ArgumentError("'" + name + "' is not a scheme\nhint: 'bitloom schemes' lists them");
}

}  // namespace cli
