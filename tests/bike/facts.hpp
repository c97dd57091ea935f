// What is known about each level from outside the library.
//
// The digests of one case and of a hundred are published by the Open Quantum Safe project (liboqs,
// tests/KATs/kem/kats.json). The rest comes from a model of specification 5.1 that reproduces them.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "support/bits.hpp"

namespace bitloom::test {

/// The secret that the first known-answer ciphertext gives with one bit inverted.
struct Rejection {
  Index bit;
  std::string_view secret;
};

/// What the decoder makes of the first case's message if its error has too many ones. It needs every pass.
struct Overload {
  Index weight;
  bool recovered;
  /// The hash L of its output.
  std::string_view digest;
};

struct LevelFacts {
  static constexpr std::string_view key_label = "bitloom bike 5.1 keypair";
  static constexpr std::string_view session_label = "bitloom bike 5.1 session";
  static LevelFacts named(std::string_view name);

  std::string_view name;
  Index r;
  Index d;
  Index t;
  /// Of the threshold, in units of 10^-8.
  Index slope;
  Index intercept;
  /// SHA-256 of the text of the first known-answer case, and of the first hundred.
  std::string_view single_digest;
  std::string_view all_digest;
  Rejection rejections[3];
  Overload overloads[2];

  Index block_bytes() const { return (r + 7) / 8; }
  Index ciphertext_bytes() const { return block_bytes() + 32; }
};

inline constexpr auto all_levels = std::to_array<LevelFacts>({
    {"BIKE-L1",
     12323,
     71,
     134,
     697220,
     1353000000,
     "404a5504e7a13f18fa55a28fe6707329892f6e50201e6e965d9b724158026a34",
     "c1021bcf36875170f5102b3d3e31282ef2176c9306d4992ffd43bb1b09de48d1",
     {{0, "2f3492f5d7e75f23a30c7db522807aabf6146657eb016d5207923df0d4637fcc"},
      {12327, "5642526ba075e935fed494260c3ab88090be1908a5aff581c3afe18393b54cdf"},
      {12328, "fa3dc71b154f39155038cccf176880c2e328250544c50230fba06c8ab259fb36"}},
     {{156, true, "f77fe136305fa80cdd5459ee9fb25fa7f76d1177f831172fc0984dcd1c2a2cb9"},
      {159, false, "c23bdc5190aff46d574e70d6df692cd78aed69874f4f598b5d4774465f4d4c05"}}},
    {"BIKE-L3",
     24659,
     103,
     199,
     526500,
     1525880000,
     "b393f15a2ba851fa55caaa1792b844d7ee7d7b358e7c450973df680c01c4db9a",
     "2b331fa24654efcd91b58df082e91f62835a378bd5fd92af5e0811445abbb8ca",
     {{0, "33c3baf93379440efa1ebb7dc30737ec3eac1b90606f4904881cd93f5c077ef6"},
      {24663, "e8968e25e429e877f681d023ae635dfd2d5fa3f21218d63f1475a4fc661a92ce"},
      {24664, "d1a4c972e25373c97b897dda50e26bbf1dad1fbb15ba6a80361165f734f23f6b"}},
     {{220, true, "a8004e8057a614b39eb11ab64617519dc6c194f41d8ce5a95f3016733a5523e9"},
      {224, false, "0bf4bb99877f8818e1c2c86bc847a421086fde2db457d773dc10c7ed06be571f"}}},
    {"BIKE-L5",
     40973,
     137,
     264,
     402312,
     1787850000,
     "885fbb436472d61c4eaac3a616272ebee29accc0cf60dc7205bee06477d13905",
     "a94692ee958a57c0de7f098a5b7d982abb590a9e613d221836558df0e9e36e2a",
     {{0, "a16038aa4a617ddd4e263b3140ad45f87266fad6aa9e689dd660ecc6eeba5c2e"},
      {40975, "0b162ca3ec6796ff5f688d0a17969adfd1af2583cb7dc012cb6885c681e192f8"},
      {40976, "9cce286a00a5191395dcbb5d3913507cffca5134ccc5e8b560d3e82d169f34e8"}},
     {{296, true, "726f5758debf710ae41550a5a7a4cdb59a19837a5e564cf3834ab0739fa05444"},
      {301, false, "17a5116885f96f6e6d9e41b900c88515a11331e28242514286e12aa22cc729e5"}}},
});

inline LevelFacts LevelFacts::named(std::string_view name) {
  return *std::find_if(all_levels.begin(), all_levels.end(), [&](const LevelFacts& set) { return set.name == name; });
}

}  // namespace bitloom::test
