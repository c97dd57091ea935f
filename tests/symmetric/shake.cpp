// The expected outputs were computed with hashlib.shake_256 of Python 3.11.
#include <algorithm>
#include <doctest/doctest.h>
#include <span>

#include <bitloom/symmetric.hpp>

#include "support/bytes.hpp"
#include "support/refusal.hpp"

namespace bitloom::test {
namespace {

/// Byte i is i mod 251, a period that no lane or block shares.
Bytes counting(std::size_t count) {
  Bytes bytes(count);
  for (std::size_t i = 0; i < count; ++i) bytes[i] = static_cast<std::uint8_t>(i % 251);
  return bytes;
}

}  // namespace

TEST_CASE("SHAKE256: known answers") {
  CHECK(hex(squeezed(Shake256(), 32)) == "46b9dd2b0ba88d13233b3feb743eeb243fcd52ea62b81b82b50c27646ed5762f");
  CHECK(hex(squeezed(Shake256().absorb("abc"), 32)) ==
        "483366601360a8771c6863080cc4114d8db44530f8f1e1ee4f94ea37e78b5739");
  const std::string output = hex(squeezed(Shake256().absorb(Bytes(200, 0xa3)), 512));
  CHECK(output.substr(0, 64) == "cd8a920ed141aa0407a22d59288652e9d9f1a7ee0c1e7c1ca699424da84a904d");
  CHECK(output.substr(960) == "6a1a9d7846436e4dca5728b6f760eef0ca92bf0be5615e96959d767197a0beeb");
}

TEST_CASE("SHAKE256: padding beside the end of a block") {
  CHECK(hex(squeezed(Shake256().absorb(counting(135)), 16)) == "c45dae624ad8a2f5aa7bac9d7557737f");
  CHECK(hex(squeezed(Shake256().absorb(counting(136)), 16)) == "b7ff4073b3f5a8eabd6e17705ca7f676");
  CHECK(hex(squeezed(Shake256().absorb(counting(137)), 16)) == "01d90952c642a5eb2a8fc9d713f843a4");
  CHECK(hex(squeezed(Shake256().absorb(counting(272)), 16)) == "e3299fa992163e7ffc875aff708dac93");
}

TEST_CASE("SHAKE256: every length of input and output up to three blocks") {
  Shake256 all;
  for (std::size_t length = 0; length < 420; ++length)
    all.absorb(squeezed(Shake256().absorb(counting(length)), length));
  CHECK(hex(squeezed(all, 32)) == "5d01c7b97286985751280b9ea3a32d4db12a14cc9f5d2518b0f462d515f4d0ae");
}

TEST_CASE("SHAKE256: the size of the pieces does not matter") {
  const Bytes input = counting(500);
  const Bytes expected = squeezed(Shake256().absorb(input), input.size());
  for (const std::size_t piece : {1, 3, 8, 13, 135, 136, 137}) {
    CAPTURE(piece);
    Shake256 shake;
    Bytes output(input.size());
    for (std::size_t first = 0; first < input.size(); first += piece) {
      shake.absorb(std::span(input).subspan(first, std::min(piece, input.size() - first))).absorb("");
    }
    for (std::size_t first = 0; first < output.size(); first += piece) {
      shake.squeeze(std::span(output).subspan(first, std::min(piece, output.size() - first)));
    }
    CHECK(hex(output) == hex(expected));
  }
}

TEST_CASE("SHAKE256: a copy carries on independently") {
  Shake256 original;
  original.absorb("a");
  Shake256 copy = original;
  CHECK(hex(squeezed(copy.absorb("bc"), 16)) == hex(squeezed(Shake256().absorb("abc"), 16)));
  CHECK(hex(squeezed(original, 16)) == hex(squeezed(Shake256().absorb("a"), 16)));
}

TEST_CASE("SHAKE256: absorbing after squeezing is refused") {
  Shake256 shake;
  squeezed(shake, 1);
  CHECK_REFUSES(Error, shake.absorb("more"), "after it has been squeezed");
}

TEST_CASE("SeededRandom gives SHAKE256 of its seed") {
  const std::string expected = "ac2d290a2749c4411a1de1da9e0380723d99aecfff673f70256e43afb99b1d2a";
  CHECK(hex(drawn_from(SeededRandom(Bytes{0xef, 0xcd, 0xab, 0x89, 0x67, 0x45, 0x23, 0x01}), 32)) == expected);
  SeededRandom random(0x0123456789abcdef);
  CHECK(hex(drawn_from(random, 5)) == expected.substr(0, 10));
  CHECK(hex(drawn_from(random, 27)) == expected.substr(10));
}

}  // namespace bitloom::test
