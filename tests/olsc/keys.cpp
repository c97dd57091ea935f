#include <bitloom/envelope.hpp>

#include "olsc/plain.hpp"
#include "support/bytes.hpp"
#include "support/scratch_folder.hpp"

namespace bitloom::test {

TEST_CASE_TEMPLATE("keys saved on the host load on every space, and back", Space, BITLOOM_TEST_SPACES) {
  const ScratchFolder scratch;
  for (const Parameters& parameters : {Parameters(8, 4), {23, 9, 5}}) {
    const auto keys = Olsc<detail::Host>::generate_keys(parameters, SeededRandom(1));
    const auto path = [&](const char* ending) { return scratch.folder / (parameters.name() + ending); };
    save_key(path(".pub"), keys.public_key);
    save_key(path(".sec"), keys.secret_key);
    const auto public_key = load_key<olsc::PublicKey<Space>>(path(".pub"));
    const auto secret_key = load_key<olsc::SecretKey<Space>>(path(".sec"));
    CHECK(public_key.parameters() == parameters);
    CHECK(public_key.bytes() == keys.public_key.bytes());
    CHECK((secret_key.bytes() == keys.secret_key.bytes()));
    const auto message = random_matrix<Space>(parameters.symbol_bits(), parameters.message_bits(), 1);
    CHECK((Olsc<Space>::decrypt(secret_key, Olsc<Space>::encrypt(public_key, message)) == message));
    CHECK_REFUSES(FormatError, load_key<olsc::SecretKey<Space>>(path(".pub")), "public key, but",
                  "secret key is needed");
    CHECK_REFUSES(FormatError, load_key<qc_mdpc::PublicKey>(path(".pub")), "an OLSC-", "a QC-MDPC key is needed");
  }
}

TEST_CASE("key files of version 1 still open") {
  using Host = detail::Host;
  const std::filesystem::path folder = BITLOOM_OLSC_SAMPLES;
  const auto keys = Olsc<Host>::generate_keys({5, 3, 4}, SeededRandom(1));
  const auto public_key = load_key<olsc::PublicKey<Host>>(folder / "version-1.pub");
  const auto secret_key = load_key<olsc::SecretKey<Host>>(folder / "version-1.sec");
  CHECK(same(bits_of(public_key.generator()), bits_of(keys.public_key.generator())));
  const auto message = random_matrix<Host>(4, 25, 1);
  CHECK((Olsc<Host>::decrypt(secret_key, Olsc<Host>::encrypt(public_key, message)) == message));
}

TEST_CASE("malformed keys are refused, with the cause") {
  using Public = olsc::PublicKey<detail::Host>;
  using Secret = olsc::SecretKey<detail::Host>;
  const Parameters parameters(5, 3);
  auto keys = Olsc<detail::Host>::generate_keys(parameters);
  const auto secret = keys.secret_key.bytes();
  const auto with = [](Bytes bytes, Index place, int value) {
    bytes[place] = static_cast<std::uint8_t>(value);
    return bytes;
  };
  const Bytes good(secret.begin(), secret.end());
  CHECK_REFUSES(ArgumentError, Public(parameters, good), "175 bytes, not 336");
  CHECK_REFUSES(ArgumentError, Secret(parameters, Bytes(335)), "336 bytes, not 335");
  CHECK_REFUSES(ArgumentError, Public(parameters, with(keys.public_key.bytes(), 13, 0x80)), "padding", "row 1");
  CHECK_REFUSES(ArgumentError, Secret(parameters, with(good, 335, 2)), "padding", "row 24");
  for (const int slope : {0, 5, int{good[4]}}) {
    CHECK_REFUSES(ArgumentError, Secret(parameters, with(good, 0, slope)), "different slopes in 1..4");
  }
  for (const int column : {55, int{good[20]}}) {
    CHECK_REFUSES(ArgumentError, Secret(parameters, with(good, 16, column)), "different columns in 0..54");
  }
  const auto taken = std::move(keys);
  // NOLINTNEXTLINE(bugprone-use-after-move)
  CHECK_REFUSES(ArgumentError, keys.secret_key.bytes(), "moved from");
}

}  // namespace bitloom::test
