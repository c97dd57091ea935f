#include "scheme_table.hpp"

#include <algorithm>
#include <type_traits>

#include <bitloom/bike.hpp>
#include <bitloom/core/names.hpp>
#include <bitloom/ed25519.hpp>
#include <bitloom/envelope/hybrid.hpp>
#include <bitloom/mceliece.hpp>

namespace cli {
namespace {

struct Family {
  Standing standing;
  std::size_t seed_bytes;
};

constexpr Family classic_mceliece{
    {"security levels in doubt",
     "NIST did not select Classic McEliece. ISO/IEC 18033-2 includes it, without the 348864 size. Heuristic attacks "
     "published in 2026 put its claimed security levels in doubt, and Germany's BSI advises against it for new "
     "developments."},
    32};

constexpr Family bike{
    {"a key pair is for one use",
     "NIST did not select BIKE. Its failure rate is extrapolated, not proved, and decoding failures can reveal a key "
     "that is used again, so make a new key pair for each exchange."},
    64};

constexpr Standing ed25519_standing{
    "signatures; not quantum-safe",
    "Ed25519 is a standard (RFC 8032, FIPS 186-5), and a large quantum computer would break it. It is not a KEM: see "
    "'bitloom sign --help'."};

Attacks attacks_on_shape(const bitloom::detail::mceliece::Shape& shape) {
  return {{"message", {shape.n, shape.key_cols(), shape.t}}};
}

Attacks attacks_on_shape(const bitloom::detail::bike::Shape& shape) {
  return quasi_cyclic_attacks(2, shape.r, 2 * shape.d, shape.t);
}

template <class Kem>
Scheme table_entry(const Family& family, const Attacks& attacks) {
  using Parameters = typename Kem::parameters;
  Scheme scheme{std::string(Kem::name),
                family.standing,
                attacks,
                family.seed_bytes,
                bitloom::detail::KemFormat<Parameters>::keys_for_one_use,
                &bitloom::detail::KemFormat<Parameters>::size,
                &bitloom::detail::require_valid<Parameters>,
                erase_type<SingleCalls<Kem>>(),
                {}};
  if constexpr (!std::is_same_v<typename Kem::execution_space, Kokkos::DefaultHostExecutionSpace>) {
    scheme.on_gpu = erase_type<BatchCalls<Kem>>();
  }
  return scheme;
}

template <class Kem>
void add_with_hybrid(const Family& family, std::vector<Scheme>& table) {
  const Attacks attacks = attacks_on_shape(bitloom::detail::KemFormat<typename Kem::parameters>::shape);
  table.insert(table.begin() + std::ssize(table) / 2, table_entry<Kem>(family, attacks));
  const Family both{family.standing, family.seed_bytes + bitloom::X25519<>::SecretKey::size};
  table.push_back(table_entry<bitloom::Hybrid<Kem>>(both, attacks));
}

std::vector<Scheme> make_table() {
  using bitloom::ClassicMcEliece;
  namespace sets = bitloom::mceliece;
  std::vector<Scheme> table;
  add_with_hybrid<ClassicMcEliece<sets::P348864>>(classic_mceliece, table);
  add_with_hybrid<ClassicMcEliece<sets::P348864f>>(classic_mceliece, table);
  add_with_hybrid<ClassicMcEliece<sets::P460896>>(classic_mceliece, table);
  add_with_hybrid<ClassicMcEliece<sets::P460896f>>(classic_mceliece, table);
  add_with_hybrid<ClassicMcEliece<sets::P6688128>>(classic_mceliece, table);
  add_with_hybrid<ClassicMcEliece<sets::P6688128f>>(classic_mceliece, table);
  add_with_hybrid<ClassicMcEliece<sets::P6960119>>(classic_mceliece, table);
  add_with_hybrid<ClassicMcEliece<sets::P6960119f>>(classic_mceliece, table);
  add_with_hybrid<ClassicMcEliece<sets::P8192128>>(classic_mceliece, table);
  add_with_hybrid<ClassicMcEliece<sets::P8192128f>>(classic_mceliece, table);
  add_with_hybrid<bitloom::Bike<bitloom::bike::L1>>(bike, table);
  add_with_hybrid<bitloom::Bike<bitloom::bike::L3>>(bike, table);
  add_with_hybrid<bitloom::Bike<bitloom::bike::L5>>(bike, table);
  return table;
}

void generate_signing_keys(BytesOut public_key, BytesOut secret_key, const Generator& random) {
  const auto keys = bitloom::Ed25519<>::generate_keys(random);
  std::ranges::copy(keys.public_key.bytes(), public_key.begin());
  std::ranges::copy(keys.secret_key.bytes(), secret_key.begin());
}

/// Upper case, and Classic McEliece as its own software shortens it.
std::string short_form(std::string_view name) {
  constexpr std::string_view long_start = "CLASSIC-MCELIECE-";
  const std::string upper = bitloom::detail::upper_case(name);
  return upper.starts_with(long_start) ? "MCELIECE" + upper.substr(long_start.size()) : upper;
}

}  // namespace

const std::vector<Scheme>& all_schemes() {
  static const std::vector<Scheme> table = make_table();
  return table;
}

const Scheme& signing_scheme() {
  using Ed25519 = bitloom::Ed25519<>;
  static const Scheme scheme{std::string(Ed25519::name),
                             ed25519_standing,
                             {},
                             Ed25519::PrivateKey::size,
                             false,
                             &bitloom::detail::KemFormat<Ed25519::parameters>::size,
                             &bitloom::detail::require_valid<Ed25519::parameters>,
                             {generate_signing_keys},
                             {}};
  return scheme;
}

std::size_t bare_size(const Scheme& scheme, Role role) {
  return &scheme == &signing_scheme() && role == Role::secret_key ? scheme.seed_bytes : scheme.size(role);
}

const Scheme* find_scheme(const std::string& name) {
  for (const Scheme& scheme : all_schemes()) {
    if (short_form(scheme.name) == short_form(name)) return &scheme;
  }
  return nullptr;
}

bool is_ed25519(const std::string& name) { return short_form(name) == "ED25519"; }

bool is_qc_mdpc(const std::string& name) { return short_form(name).starts_with("QC-MDPC"); }

bool is_olsc(const std::string& name) { return short_form(name).starts_with("OLSC"); }

std::string why_no_kem(const std::string& name) {
  if (is_ed25519(name)) {
    return "Ed25519 is for signatures, and is not a KEM\nhint: see 'bitloom sign --help', or use the scheme "
           "Classic-McEliece-6960119f+X25519";
  }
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
