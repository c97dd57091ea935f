// The known answers are NIST's examples for FIPS 180-4 and FIPS 202.
#include "symmetric/hash_calls.hpp"

namespace bitloom::test::hashes_test {
namespace {

TEST_CASE_TEMPLATE("hashes: the published examples, alone and among others", Space, BITLOOM_TEST_SPACES) {
  struct Example {
    const char* name;
    const char* message;
    std::string digest;
  };
  const Example examples[] = {
      {"SHA512", "abc",
       "ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a"
       "2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f"},
      {"SHA3-224", "abc", "e642824c3f8cf24ad09234ee7d3c766fc9a3a5168d0c94ad73b46fdf"},
      {"SHA3-256", "abc", "3a985da74fe225b2045c172d6bd390bd855f086e3e9d525b46bfe24511431532"},
      {"SHA3-384", "abc",
       "ec01498288516fc926459f58e2c6ad8df9b473cb0fc08c2596da7cf0e49be4b2"
       "98d88cea927ac7f539f1edf228376d25"},
      {"SHA3-512", "abc",
       "b751850b1a57168a5693cd924b6b096e08f621827444f70d884f5d0240d2712e"
       "10e116e9192af3c91a7ec57647e3934057340b4cf408d5a56592f8274eec53f0"},
      {"SHAKE128", "", "7f9c2ba4e88f827d616045507605853e"},
      {"SHAKE256", "", "46b9dd2b0ba88d13233b3feb743eeb24"},
  };
  Context<Space> context;
  for (const Example& example : examples) {
    CAPTURE(example.name);
    const Bytes message = from_text(example.message);
    CHECK(hex(run_hash<Space>(context, example.name, Texts::of({message}), 0)) == example.digest);
    CHECK(hex(run_hash<Space>(context, example.name, Texts::of({message, Bytes(999), {}}), 3))
              .starts_with(example.digest));
  }
}

TEST_CASE("hashes: messages are grouped by falling length") {
  const Texts texts({5, 9000, 0, 700, 300000, 20}, 1);
  const auto strings = detail::strings_at(texts.bytes.data(), texts.bytes.size(), texts.offsets);
  CHECK(same(detail::by_falling_length(strings, texts.count()), {4, 1, 3, 5, 0, 2}));
}

}  // namespace
}  // namespace bitloom::test::hashes_test
