// The known answers are those of RFC 8439.
#include <numeric>

#include "support/dead_stack.hpp"
#include "support/wiping.hpp"
#include "symmetric/calls.hpp"

namespace bitloom::test::chacha_test {
namespace {

using Aead = ChaCha20Poly1305<detail::Host>;

constexpr std::string_view sunscreen =
    "Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the future, sunscreen would be "
    "it.";

Bytes counting_from(std::uint8_t first) {
  Bytes bytes(32);
  std::iota(bytes.begin(), bytes.end(), first);
  return bytes;
}

TEST_CASE_TEMPLATE("ChaCha20: section 2.4.2", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  const CipherInput input{counting_from(0), from_hex("000000000000004a00000000"), Texts::of({from_text(sunscreen)})};
  CHECK(
      hex(run_chacha<Space>(context, input, {0, false, true}, 1).bytes) ==
      "6e2e359a2568f98041ba0728dd0d6981e97e7aec1d4360c20a27afccfd9fae0bf91b65c5524733ab8f593dabcd62b3571639d624e65152ab"
      "8f530c359f0861d807ca0dbf500d6a6156a38e088a22b65e52bc514d16ccf806818ce91ab77937365af90bbf74a35be6b40b8eedf2785e42"
      "874d");
}

TEST_CASE_TEMPLATE("ChaCha20: a counter may reach its last value, and not pass it", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  const CipherInput input = random_input({128, 129, 0, 5000}, 32, 12);
  const CipherInput last_block{slice(input.keys, 0, 32), slice(input.nonces, 0, 12),
                               Texts::of({slice(input.texts.bytes, 64, 64)})};
  const Bytes expected = run_chacha<Space>(context, last_block, {0, false, true}, 0xffffffff).bytes;
  CHECK(expected != Bytes(64, untouched));
  for_each_arrangement(context, [&]<class Where>(Where* /*where*/, Arrangement how) {
    const CipherOutput output = run_chacha<Where>(context, input, how, 0xfffffffe);
    CHECK(same(failed(output.statuses, ItemStatus::counter_wraps), {1, 3}));
    CHECK(slice(output.bytes, 64, 64) == expected);
    CHECK(slice(output.bytes, 128, 5129) ==
          (how.in_place ? slice(input.texts.bytes, 128, 5129) : Bytes(5129, untouched)));
  });
}

TEST_CASE("Poly1305: the carries of appendix A.3") {
  const auto tag_of = [](std::string r, const std::string& s, const std::string& message) {
    r.resize(32, '0');
    const Bytes key = from_hex(r + s);
    const Bytes bytes = from_hex(message);
    Word tag[2];
    detail::poly1305::finish(
        detail::poly1305::absorb({}, detail::poly1305::point_of(key.data()), bytes.data(), std::ssize(bytes)),
        key.data(), tag);
    Bytes result(16);
    detail::write_words(result.data(), 16, tag);
    return hex(result);
  };
  const std::string zeros(30, '0');
  const std::string ones(30, 'f');
  CHECK(tag_of("02", "00" + zeros, "ff" + ones) == "03" + zeros);
  CHECK(tag_of("02", "ff" + ones, "02" + zeros) == "03" + zeros);
  CHECK(tag_of("01", "00" + zeros, "ff" + ones + "f0" + ones + "11" + zeros) == "05" + zeros);
  CHECK(tag_of("01", "00" + zeros, "ff" + ones + "fbfefefefefefefefefefefefefefefe01010101010101010101010101010101") ==
        "00" + zeros);
  CHECK(tag_of("02", "00" + zeros, "fd" + ones) == "fa" + ones);
}

TEST_CASE_TEMPLATE("ChaCha20-Poly1305: section 2.8.2, alone and in a batch", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  const CipherInput input{counting_from(0x80), from_hex("070000004041424344454647"), Texts::of({from_text(sunscreen)})};
  const Bytes associated = from_hex("50515253c0c1c2c3c4c5c6c7");
  Bytes tags;
  const Bytes sealed = run_sealed<Space>(context, false, input, Texts::of({associated}), tags, {0, false, true}).bytes;
  CHECK(hex(slice(sealed, 0, 16)) == "d31a8d34648e60db7b86afbc53ef7ec2");
  CHECK(hex(tags) == "1ae10b594f09e26a7e902ecbd0600691");

  Bytes text = input.texts.bytes;
  const Aead::Key key(input.keys);
  const Aead::Nonce nonce(input.nonces);
  const Aead::Tag tag = Aead::seal(key, nonce, text, text, associated);
  CHECK(text == sealed);
  CHECK(bytes_of(tag) == tags);
  CHECK_FALSE(Aead::open(key, nonce, text, text, tag));
  CHECK(text == sealed);
  CHECK(Aead::open(key, nonce, text, text, tag, associated));
  CHECK(text == input.texts.bytes);
}

TEST_CASE_TEMPLATE("ChaCha20-Poly1305: a wrong tag releases nothing, and spoils no other message", Space,
                   BITLOOM_TEST_SPACES) {
  Context<Space> context;
  const Indices lengths{100, 0, 300000, 64, 1, 2000, 0};
  const Texts associated(Indices(lengths.size(), 5), 3);
  for_each_arrangement(context, [&]<class Where>(Where* /*where*/, Arrangement how) {
    const CipherInput plain = random_input(lengths, 32, 12);
    CipherInput sealed = plain;
    Bytes tags;
    sealed.texts.bytes = run_sealed<Where>(context, false, plain, associated, tags, how).bytes;
    Texts changed = associated;
    tags[16 + 15] ^= 0x80;
    sealed.texts.bytes[100 + 70000] ^= 1;
    changed.bytes[5 * 4 + 1] ^= 1;
    sealed.nonces[12 * 5 + 11] ^= 1;
    const CipherOutput opened = run_sealed<Where>(context, true, sealed, changed, tags, how);
    CHECK(same(failed(opened.statuses, ItemStatus::bad_tag), {1, 2, 4, 5}));
    Bytes expected = how.in_place ? sealed.texts.bytes : Bytes(opened.bytes.size(), untouched);
    for (const Index i : {0, 3})
      std::copy_n(&plain.texts.bytes[plain.texts.offsets[i]], lengths[i], &expected[plain.texts.offsets[i]]);
    CHECK(same("outputs", opened.bytes, expected));
  });
}

TEST_CASE_TEMPLATE("ChaCha20-Poly1305: without associated data, and nothing stays behind", Space, BITLOOM_TEST_SPACES) {
  using Cipher = ChaCha20Poly1305<Space>;
  Context<Space> context;
  const auto key = Cipher::generate_key(SeededRandom(1));
  const Batch<Aead::Nonce, Space> nonces(context, 1);
  Messages<Space> messages(context, 1, 300000);
  Batch<Aead::Tag, Space> tags(context, 1);
  CHECK(Cipher::seal(context, key, nonces, messages, messages, tags).all_ok());
  CHECK(workspace_is_wiped(context));
  Bytes text = messages.get(0);
  CHECK(Cipher::open(key, nonces.get(0), text, text, tags.get(0)));
  CHECK(text == Bytes(300000));
  CHECK(Cipher::open(context, key, nonces, messages, messages, tags).all_ok());

  const Aead::Nonce nonce = nonces.get(0);
  Bytes secrets = bytes_of(key);
  append(secrets, run_chacha<Space>(context, {secrets, Bytes(12), Texts::of({Bytes(32)})}, {0, true, true}, 0).bytes);
  if (frames_are_compact) CHECK(left_on_stack(secrets, [&] { Aead::seal(key, nonce, text, text); }) == 0);
}

TEST_CASE("ChaCha20-Poly1305: a single call refuses an output that does not fit") {
  const auto key = Aead::generate_key();
  const Aead::Nonce nonce{Bytes(12)};
  Bytes text(40);
  const std::span all(text);
  CHECK_REFUSES(ArgumentError, Aead::seal(key, nonce, all.first(10), all.last(11)), "seal", "10 bytes, not 11");
  CHECK_REFUSES(ArgumentError, Aead::seal(key, nonce, all.first(30), all.last(30)), "overlaps");
  CHECK_REFUSES(ArgumentError, Aead::seal(key, nonce, all, all, all.first(1)), "overlaps");
  CHECK_REFUSES(ArgumentError, Aead::Nonce(Bytes(8)), "a ChaCha20 nonce has 12 bytes, not 8");
  CHECK(text == Bytes(40));
}

}  // namespace
}  // namespace bitloom::test::chacha_test
