// What is known about each parameter set from outside the library.
//
// The `single` and `all` digests are published by the Open Quantum Safe project (liboqs, tests/KATs/kem/kats.json). The
// rest comes from a model of the standard that reproduces them, and agrees with libmceliece 20241009.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "support/bits.hpp"

namespace bitloom::test {

struct Facts {
  static constexpr std::string_view key_label = "bitloom mceliece keypair";
  static constexpr std::string_view session_label = "bitloom mceliece session";
  static Facts named(std::string_view name);

  std::string_view name;
  Index m;
  Index n;
  Index t;
  /// Where the support of the first known-answer key holds the element 0, or -1.
  Index position_of_zero;
  /// SHA-256 of the text of the first known-answer case, and of the first ten.
  std::string_view single_digest;
  std::string_view all_digest;
  /// SHA-256 of each edge ciphertext followed by its secret.
  std::string_view edge_digest;

  Index rows() const { return m * t; }
  Index key_row_bytes() const { return (n - rows() + 7) / 8; }
  Index ciphertext_bytes() const { return (rows() + 7) / 8; }
};

inline constexpr auto all_facts = std::to_array<Facts>({
    {"Classic-McEliece-348864", 12, 3488, 64, 2692, "6f0f50626df15ce403c0c1d5f91648245282afebcac90e5db3595ce9b20b1817",
     "6dcd5dd585437593a5abbaad23ce560b1651909f2868085234a27ada5034be8e",
     "9169fde29218d32d8bf0485a8eb92d13cfdb1ebf1769c0257a1e636b5caf2089"},
    {"Classic-McEliece-348864f", 12, 3488, 64, 561, "9b17b21becc1d3acf9df0a6d87875790259c075abeb50f97ea254c8d29395a41",
     "4a3d89647e1f23e463eb7cebe8b663d57026c310070068b3600de9ee7084e580",
     "f9b093e0667e6fe8ad29a40e7d044134c694fe8987e3c6e8e42f1bdc630139b7"},
    {"Classic-McEliece-460896", 13, 4608, 96, 992, "03124a66e44aea18a3c1fcd63be22f2217ec5514b7d84166b1da71094c251769",
     "9aa66c72b1e53ae09faf8f8d3e91d9bb94fddc9b0f6e2f93d6626489eb74186a",
     "a411b0f475c15c726b023b88d8741e425db966cb320147258acf575d1db37748"},
    {"Classic-McEliece-460896f", 13, 4608, 96, -1, "a027478ab01849de3d492176ea95c071110bcb8f7e4e6afa136a30cd1a1f6074",
     "fff312c1d39db961fc8f640804646b96a6dbe57a2f19febc5ba3c25bab08aee7",
     "91f97378aa465883098815e0379da0aea801e635d89f37f3eb3312a143c04900"},
    {"Classic-McEliece-6688128", 13, 6688, 128, 5064,
     "4c825bf86378d76b197caca6f957942c0cc98b50ce4a6b26cad6efa25d1d20c6",
     "e770433a0594f0a3ec95892370eadce1ab6b298b5ebbf5c8b2ff475f8f6406f6",
     "b0a6c075e6d6d10f91a0287c523a9603067910fb45414f5ed1dccee964c8c14a"},
    {"Classic-McEliece-6688128f", 13, 6688, 128, -1, "1fa84d1abd8ef104cdcf75277ca4399475945e97087dde3183a09415e1d61987",
     "16299fe24fadd0094dee10eaecb0003aa844728e39e641d36cc17a4c8440e2ae",
     "304e7829e936135f1bcfd0cd55224b64eddd3a5ca19497f72e8385e7d7393057"},
    {"Classic-McEliece-6960119", 13, 6960, 119, 6276,
     "8feea532732502134b7965fd495e6618b09f0b4747c2d94b29a85a90a0b6cc8a",
     "f8749bfcbdc9750879a76585740a9031f5ac610caf092a541c9eb4ecd49f510c",
     "f1e4eae9c5402036049669e11cac815cd5581ba879bb2f05cb5d643cbc5ccea6"},
    {"Classic-McEliece-6960119f", 13, 6960, 119, -1, "9a586a40d1af4819efb3f7343a05c260bd27d7e5d450945fee0ace5593761c3b",
     "b7e07552276ba64133c8ccb0bac8169768c927a5ec0613aca7d5c62c821d8935",
     "868dc64aa5f32e8f9f5b31701182cd9f27ca2988602895a98f89fd33cb61a19a"},
    {"Classic-McEliece-8192128", 13, 8192, 128, 2728,
     "cbe9b802465df7a7b3a59a08d3bd3ea603b6277532c15f89418b8d0d6508ee24",
     "8c6a912012c40331c1ba27509a08e725be5b25e860dcdaef75bfaa4069d8ac9f",
     "73f719007bfd7be524e1cb78b4553a9935a276030b64e074ed82064262a918d3"},
    {"Classic-McEliece-8192128f", 13, 8192, 128, 1223,
     "f497b217022465568f0ed6c7987c462b74ba2d3e39f963ac357436c727ed9bdb",
     "0d0088952265b2b28db8a47d13218b741ba265f10d80e25ed594fa6958ee29e5",
     "c4207140056fcd6e22bedc57bee1e68036662b6324a4c4438f9096f957fb436d"},
});

inline Facts Facts::named(std::string_view name) {
  return *std::find_if(all_facts.begin(), all_facts.end(), [&](const Facts& set) { return set.name == name; });
}

}  // namespace bitloom::test
