// QC-MDPC keys in key files. The scheme's name in the header carries the parameters.
#pragma once

#include <type_traits>

#include <bitloom/envelope/key_file.hpp>
#include <bitloom/qc_mdpc/keys.hpp>
#include <bitloom/qc_mdpc/names.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

template <class Key>
  requires std::is_same_v<Key, qc_mdpc::PublicKey> || std::is_same_v<Key, qc_mdpc::SecretKey>
struct KeyTraits<Key> {
  static constexpr bool secret = std::is_same_v<Key, qc_mdpc::SecretKey>;

  static KeyLabel label(const Key& key) { return {key.parameters().name(), secret}; }

  static Key read(KeyReader& reader) {
    const KeyLabel found = reader.label();
    if (!found.scheme.starts_with("QC-MDPC"))
      reader.refuse("this is " + found.description() + ", but a QC-MDPC key is needed");
    const qc_mdpc::Parameters parameters = qc_mdpc::parameters_named(found.scheme);
    return {parameters, reader.read_key({found.scheme, secret}, Key::size(parameters))};
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail
