// QC-MDPC and OLSC keys in key files. The scheme's name in the header carries the parameters.
#pragma once

#include <string>

#include <bitloom/envelope/key_file.hpp>
#include <bitloom/olsc/keys.hpp>
#include <bitloom/qc_mdpc/keys.hpp>
#include <bitloom/qc_mdpc/names.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

struct QcMdpcFamily {
  static constexpr const char* prefix = "QC-MDPC";
  static constexpr const char* any_key = "a QC-MDPC key";
  static auto parameters(const std::string& name) { return qc_mdpc::parameters_named(name); }
};

struct OlscFamily {
  static constexpr const char* prefix = "OLSC";
  static constexpr const char* any_key = "an OLSC key";
  static auto parameters(const std::string& name) { return bitloom::olsc::parameters_named(name); }
};

template <class Key, class Family, bool secret>
struct TextbookKeyTraits {
  static KeyLabel label(const Key& key) { return {key.parameters().name(), secret}; }

  static Key read(KeyReader& reader) {
    const KeyLabel found = reader.label();
    if (!found.scheme.starts_with(Family::prefix)) {
      reader.refuse("this is " + found.description() + ", but " + Family::any_key + " is needed");
    }
    const auto parameters = Family::parameters(found.scheme);
    return {parameters, reader.read_key({found.scheme, secret}, Key::size(parameters))};
  }
};

template <>
struct KeyTraits<qc_mdpc::PublicKey> : TextbookKeyTraits<qc_mdpc::PublicKey, QcMdpcFamily, false> {};
template <>
struct KeyTraits<qc_mdpc::SecretKey> : TextbookKeyTraits<qc_mdpc::SecretKey, QcMdpcFamily, true> {};
template <class Space>
struct KeyTraits<bitloom::olsc::PublicKey<Space>>
    : TextbookKeyTraits<bitloom::olsc::PublicKey<Space>, OlscFamily, false> {};
template <class Space>
struct KeyTraits<bitloom::olsc::SecretKey<Space>>
    : TextbookKeyTraits<bitloom::olsc::SecretKey<Space>, OlscFamily, true> {};

}  // namespace bitloom::inline BITLOOM_ISA::detail
