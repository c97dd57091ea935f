#include "kem/known_answers.hpp"

#include "bike/scheme.hpp"

namespace bitloom::test {

TEST_CASE("the published digests of one case") {
  for_each_level(
      [](const AnyLevel& scheme) { CHECK(known_answer_digest(scheme, 1) == std::string(scheme.facts.single_digest)); });
}

TEST_CASE("the published digests of a hundred cases" * doctest::skip()) {
  for_each_level(
      [](const AnyLevel& scheme) { CHECK(known_answer_digest(scheme, 100) == std::string(scheme.facts.all_digest)); });
}

TEST_CASE_TEMPLATE("the first case, with a bit inverted in c0, in its padding or in c1", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for_each_level(context, [](const AnyLevel& scheme) {
    const Source random = detail::KnownAnswerRandom(case_seeds(1).front());
    const Keys keys = scheme.generate_keys(random);
    const Sent sent = scheme.encapsulate(keys, random);
    Sent all = sent;
    for (const Rejection& rejection : scheme.facts.rejections) {
      const Sent expected = reference::tampered(keys, sent.ciphertext, rejection.bit);
      CHECK(hex(expected.secret) == std::string(rejection.secret));
      append(all, expected);
    }
    check_decapsulations(scheme, keys, all);
  });
}

}  // namespace bitloom::test
