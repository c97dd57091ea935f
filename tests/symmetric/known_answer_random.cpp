// The first output is the seed of case 0 in NIST's post-quantum known-answer files. The digest was computed from the
// generator's definition, with the AES of OpenSSL 3.0.
#include <doctest/doctest.h>
#include <numeric>

#include <bitloom/symmetric.hpp>
#include <bitloom/symmetric/known_answer_random.hpp>

#include "support/bytes.hpp"
#include "support/refusal.hpp"

namespace bitloom::test {

static_assert(RandomSource<detail::KnownAnswerRandom>);

TEST_CASE("the known-answer generator gives NIST's first seed, and takes each call as one request") {
  Bytes seed(48);
  std::iota(seed.begin(), seed.end(), 0);
  detail::KnownAnswerRandom random(seed);
  CHECK(hex(drawn_from(random, 48)) ==
        "061550234d158c5ec95595fe04ef7a25767f2e24cc2bc479d09d86dc9abcfde7056a8c266f9ef97ed08541dbd2e1ffa1");

  // The last request is long enough for the counter to carry.
  Sha256 all;
  for (const std::size_t count : {0, 1, 15, 16, 17, 63, 64, 65, 5000}) all.absorb(drawn_from(random, count));
  const Sha256::Digest digest = all.digest();
  CHECK(hex({digest.begin(), digest.end()}) == "027740ce55a6ac81882b50232d8df8a9f2fd471c97ebe964217f62faa9c0367b");
}

TEST_CASE("the known-answer generator refuses a seed of another length") {
  CHECK_REFUSES(ArgumentError, detail::KnownAnswerRandom(Bytes(32)), "48 bytes", "not 32");
}

}  // namespace bitloom::test
