// "abc", the message of two blocks and the million letters are NIST's examples for FIPS 180-4. The other digests were
// computed with hashlib.sha256 of Python 3.11.
#include <algorithm>
#include <array>
#include <cstddef>
#include <doctest/doctest.h>
#include <new>
#include <numeric>
#include <span>
#include <string>

#include <bitloom/symmetric.hpp>

#include "support/bytes.hpp"

namespace bitloom::test {
namespace {

std::string hex_digest(const Sha256& hash) {
  const Sha256::Digest digest = hash.digest();
  return hex({digest.begin(), digest.end()});
}

}  // namespace

TEST_CASE("SHA-256: known answers") {
  CHECK(hex_digest(Sha256()) == "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
  CHECK(hex_digest(Sha256().absorb("abc")) == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  CHECK(hex_digest(Sha256().absorb("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq")) ==
        "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1");
  CHECK(hex_digest(Sha256().absorb(Bytes(1'000'000, 'a'))) ==
        "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
}

TEST_CASE("SHA-256: every length up to three blocks, with a digest after each byte") {
  Sha256 growing;
  Sha256 all;
  for (std::uint8_t byte = 0; byte < 200; ++byte) {
    all.absorb(growing.digest());
    growing.absorb(std::span(&byte, 1));
  }
  CHECK(hex_digest(all) == "ba7b0fcea7d10c06b855b43d2b4dce1e3e842fff6be0acefb0faf4f2dd05bb47");
}

TEST_CASE("SHA-256: the size of the pieces does not matter") {
  Bytes input(250);
  std::iota(input.begin(), input.end(), 0);
  for (const std::size_t piece : {1, 7, 63, 64, 65, 129}) {
    CAPTURE(piece);
    Sha256 hash;
    for (std::size_t first = 0; first < input.size(); first += piece) {
      hash.absorb(std::span(input).subspan(first, std::min(piece, input.size() - first)));
    }
    CHECK(hex_digest(hash) == hex_digest(Sha256().absorb(input)));
  }
}

TEST_CASE("SHA-256: nothing of the input but its length outlives the object") {
  alignas(Sha256) std::array<std::uint8_t, sizeof(Sha256)> storage{};
  auto* const hash = new (storage.data()) Sha256;
  hash->absorb(Bytes(100, 0xff));
  hash->~Sha256();
  detail::keep_stores(storage.data());
  CHECK(std::count_if(storage.begin(), storage.end(), [](std::uint8_t byte) { return byte != 0; }) <= 1);
}

}  // namespace bitloom::test
