#include <algorithm>
#include <type_traits>

#include "bike/scheme.hpp"

namespace bitloom::test {
namespace {

Keys with_slot(Keys keys, Index slot, Index position) {
  for (int byte = 0; byte < 4; ++byte)
    keys.secret_key[4 * slot + byte] = static_cast<std::uint8_t>(position >> 8 * byte);
  return keys;
}

}  // namespace

static_assert(!std::is_constructible_v<PublicKey<bike::L1>, PublicKey<bike::L3>>);

TEST_CASE("an item of the wrong length is refused, with its level, its role and both lengths") {
  CHECK_REFUSES(ArgumentError, PublicKey<bike::L1>(Bytes(1540)), "BIKE-L1 public key", "1541", "not 1540");
  CHECK_REFUSES(ArgumentError, SecretKey<bike::L3>(Bytes(10106)), "BIKE-L3 secret key", "10105", "not 10106");
  CHECK_REFUSES(ArgumentError, Ciphertext<bike::L5>(Bytes()), "BIKE-L5 ciphertext", "5154", "not 0");
  CHECK_REFUSES(ArgumentError, SharedSecret<bike::L1>(Bytes(31)), "BIKE-L1 shared secret", "32", "not 31");
}

TEST_CASE("calls on the caller's bytes refuse bad input before they write") {
  using Calls = Bike<bike::L1>;
  const Source random = SeededRandom(1);
  Bytes ciphertext(1573);
  Bytes secret(32);
  CHECK_REFUSES(ArgumentError, Calls::encapsulate(Bytes(1541, 0xff), ciphertext, secret, random), "padding");
  CHECK_REFUSES(ArgumentError, Calls::encapsulate(Bytes(1542), ciphertext, secret, random), "not 1542");
  CHECK_REFUSES(ArgumentError, Calls::decapsulate(Bytes(5223, 0xff), ciphertext, secret), "below 12323");
  CHECK_REFUSES(ArgumentError, Calls::decapsulate(Bytes(5223), Bytes(1572), secret), "not 1572");
  CHECK(same("ciphertext", ciphertext, Bytes(1573)));
  CHECK(same("secret", secret, Bytes(32)));
}

TEST_CASE("malformed bytes that are written into a batch are refused on their way out") {
  using Calls = Bike<bike::L1, detail::Host>;
  Context<detail::Host> context;
  auto keys = Calls::generate_keys(context, 2, SeededRandom(1));
  const auto sent = Calls::encapsulate(keys.public_keys.get(0), SeededRandom(2));
  keys.public_keys.data()[Calls::PublicKey::size - 1] ^= 0x80;
  keys.secret_keys.data()[3] ^= 0x80;
  CHECK_REFUSES(ArgumentError, Calls::encapsulate(keys.public_keys.get(0), SeededRandom(2)), "padding");
  CHECK_REFUSES(ArgumentError, Calls::prepare(context, keys.public_keys.get(0)), "padding");
  CHECK_REFUSES(ArgumentError, Calls::decapsulate(keys.secret_keys.get(0), sent.ciphertext), "below 12323");
  const auto sound = Calls::encapsulate(keys.public_keys.get(1), SeededRandom(2));
  CHECK((Calls::decapsulate(keys.secret_keys.get(1), sound.ciphertext) == sound.secret));
}

TEST_CASE_TEMPLATE("a padding bit is refused in a public key, and rejected in a ciphertext", Space,
                   BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for_each_level(context, [](const AnyLevel& scheme) {
    const Source random = SeededRandom(1);
    const Keys keys = scheme.generate_keys(random);
    const Sent sent = scheme.encapsulate(keys, random);
    Sent all;
    for (Index bit = scheme.facts.r; bit % 8 != 0; ++bit) {
      Keys padded = keys;
      reference::flip(padded.public_key, bit);
      CHECK_REFUSES(ArgumentError, scheme.encapsulate(padded, random), scheme.facts.name, "public key", "padding");
      CHECK_REFUSES(ArgumentError, scheme.encapsulate_batch(padded, 1, random), "public key", "padding");
      append(all, reference::tampered(keys, sent.ciphertext, bit));
    }
    // This is the genuine ciphertext to a decoder that takes x^r for 1.
    Bytes folded = sent.ciphertext;
    reference::flip(folded, 0);
    append(all, reference::tampered(keys, folded, scheme.facts.r));
    check_decapsulations(scheme, keys, all);
  });
}

TEST_CASE_TEMPLATE("a secret key's positions must lie below r, and its dense copies are not read", Space,
                   BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for_each_level(context, [](const AnyLevel& scheme) {
    const LevelFacts& level = scheme.facts;
    Keys keys = scheme.generate_keys(SeededRandom(1));
    const Sent sent = scheme.encapsulate(keys, SeededRandom(2));
    const std::string bound = "below " + std::to_string(level.r);
    for (const Index slot : {Index{0}, level.d - 1, level.d, 2 * level.d - 1}) {
      for (const Index position : {level.r, Index{1} << 16, Index{1} << 31, (Index{1} << 32) - 1}) {
        const Keys bad = with_slot(keys, slot, position);
        CHECK_REFUSES(ArgumentError, scheme.decapsulate(bad, sent.ciphertext, false), level.name, "secret key", bound);
        CHECK_REFUSES(ArgumentError, scheme.decapsulate_batch(bad, sent.ciphertext), bound);
      }
    }
    std::fill(keys.secret_key.begin() + 8 * level.d, keys.secret_key.end() - 32, 0xff);
    check_decapsulations(scheme, keys, sent);

    // No rule forbids repeats, so a key of nothing but the last position must simply fail to decode.
    for (Index slot = 0; slot < 2 * level.d; ++slot) keys = with_slot(keys, slot, level.r - 1);
    check_decapsulations(scheme, keys, reference::rejected(keys, sent.ciphertext));
  });
}

}  // namespace bitloom::test
