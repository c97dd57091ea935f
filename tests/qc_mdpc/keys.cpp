#include "kem/items.hpp"
#include "qc_mdpc/scheme.hpp"

namespace bitloom::test {
namespace {

/// Two bytes to a polynomial, of which five bits are padding, and three ones to a block.
constexpr Parameters tiny(3, 11, 9, 1);

Bytes position_bytes(const Indices& positions) {
  Bytes bytes;
  for (const Index position : positions) {
    for (int byte = 0; byte < 4; ++byte) bytes.push_back(static_cast<std::uint8_t>(position >> 8 * byte));
  }
  return bytes;
}

}  // namespace

TEST_CASE("the bytes of compact keys, worked by hand") {
  const Bytes polynomials{0x03, 0x04, 0x80, 0x01};
  const qc_mdpc::PublicKey public_key(tiny, polynomials);
  CHECK(same(bits_of(public_key.polynomials()), spelt({"11000000001", "00000001100"})));
  CHECK(same("public key", public_key.bytes(), polynomials));

  const Indices positions{0, 1, 10, 0, 5, 6, 2, 3, 10};
  const qc_mdpc::SecretKey secret_key(tiny, position_bytes(positions));
  CHECK(same(Indices(secret_key.positions().begin(), secret_key.positions().end()), positions));
  CHECK(same("secret key", {secret_key.bytes().begin(), secret_key.bytes().end()}, position_bytes(positions)));
}

TEST_CASE_TEMPLATE("keys that are rebuilt from their bytes are equal, and work", Space, BITLOOM_TEST_SPACES) {
  for (const Parameters& parameters : {Parameters(3, 945, 47, 6), {2, 1024, 42, 6}}) {
    const auto keys = QcMdpc<Space>::generate_keys(parameters, SeededRandom(1));
    const qc_mdpc::PublicKey public_key(parameters, keys.public_key.bytes());
    const qc_mdpc::SecretKey secret_key(parameters, keys.secret_key.bytes());
    CHECK((public_key == keys.public_key));
    CHECK((secret_key == keys.secret_key));
    CHECK((secret_key != QcMdpc<Space>::generate_keys(parameters, SeededRandom(2)).secret_key));
    const Bits messages = Random().matrix(2, parameters.message_bits());
    const auto ciphertexts = QcMdpc<Space>::encrypt(public_key, Window<Space>(messages), SeededRandom(3));
    CHECK(same(QcMdpc<Space>::decrypt(secret_key, ciphertexts).value_or(Matrix<Space>()), messages));
  }
}

TEST_CASE("a public key of the wrong length, or with any padding bit, is refused") {
  CHECK_REFUSES(ArgumentError, qc_mdpc::PublicKey(tiny, Bytes(3)), "QC-MDPC-3-11-9-1 public key", "4 bytes", "not 3");
  CHECK_REFUSES(ArgumentError, qc_mdpc::PublicKey(tiny, Bytes(5)), "not 5");
  for (Index block = 0; block < 2; ++block) {
    const std::string named_block = "block " + std::to_string(block);
    for (Index bit = 11; bit < 16; ++bit) {
      Bytes bytes(4);
      reference::flip(bytes, 16 * block + bit);
      CHECK_REFUSES(ArgumentError, qc_mdpc::PublicKey(tiny, bytes), "padding", named_block);
    }
  }
}

TEST_CASE("a secret key of the wrong length, or with positions out of order or range, is refused") {
  const auto key_of = [](const Indices& positions) { return qc_mdpc::SecretKey(tiny, position_bytes(positions)); };
  CHECK_REFUSES(ArgumentError, key_of({}), "QC-MDPC-3-11-9-1 secret key", "36 bytes", "not 0");
  CHECK_REFUSES(ArgumentError, key_of({0, 1, 2, 0, 1, 2, 0, 1, 2, 3}), "not 40");
  CHECK_REFUSES(ArgumentError, key_of({0, 1, 11, 0, 1, 2, 0, 1, 2}), "below 11", "block 0");
  CHECK_REFUSES(ArgumentError, key_of({0, 1, 2, 0, 1, 1, 0, 1, 2}), "rising", "block 1");
  CHECK_REFUSES(ArgumentError, key_of({0, 1, 2, 0, 1, 2, 1, 0, 2}), "rising", "block 2");
  CHECK_REFUSES(ArgumentError, key_of({0, 1, 2, 0, 1, 2, 0, 1, Index{1} << 31}), "below 11", "block 2");
}

}  // namespace bitloom::test
