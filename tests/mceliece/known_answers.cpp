#include "kem/known_answers.hpp"

#include <numeric>

#include "mceliece/scheme.hpp"

namespace bitloom::test {
namespace {

Indices positions_from(Index first, Index count) {
  Indices positions(count);
  std::iota(positions.begin(), positions.end(), first);
  return positions;
}

/// Variations on the first known-answer case, whose error is `sent`.
std::vector<Sent> edge_cases(const Facts& set, const Keys& keys, const Indices& sent) {
  const auto rejected = [&](const Indices& positions) {
    return reference::rejected(set, keys, reference::encode(set, keys.public_key, positions));
  };
  const auto with = [](Indices positions, Index extra) {
    positions.push_back(extra);
    return positions;
  };
  const Indices too_few(sent.begin(), sent.end() - 1);
  Index unused = 0;
  while (std::find(sent.begin(), sent.end(), unused) != sent.end()) ++unused;

  // Position 0 flips the ciphertext's first bit. With t - 1 errors the locator has the extra root 0.
  std::vector<Sent> cases{rejected(with(sent, 0)),
                          rejected({}),
                          rejected(too_few),
                          rejected(with(sent, unused)),
                          reference::accepted(set, keys, positions_from(0, set.t)),
                          reference::accepted(set, keys, positions_from(set.n - set.t, set.t))};
  if (set.position_of_zero >= 0) cases.push_back(reference::accepted(set, keys, with(too_few, set.position_of_zero)));
  return cases;
}

void check_edge_cases(const Scheme& scheme) {
  const Source random = detail::KnownAnswerRandom(case_seeds(1).front());
  const Keys keys = scheme.generate_keys(random);
  Sent all;
  Sha256 hash;
  for (const Sent& edge : edge_cases(scheme.facts, keys, reference::fixed_weight(scheme.facts, random))) {
    append(all, edge);
    hash.absorb(edge.ciphertext).absorb(edge.secret);
  }
  CHECK(hex_digest(hash) == std::string(scheme.facts.edge_digest));
  CHECK(same("plain key", scheme.decapsulate(keys, all.ciphertext, false), all.secret));
  CHECK(same("prepared key", scheme.decapsulate(keys, all.ciphertext, true), all.secret));
  const Received batch = scheme.decapsulate_batch(keys, all.ciphertext);
  CHECK(same("batch", batch.secrets, all.secret));
  CHECK(batch.malformed.empty());
}

}  // namespace

TEST_CASE("the published digests of one case") {
  for_each_set(
      [](const Scheme& scheme) { CHECK(known_answer_digest(scheme, 1) == std::string(scheme.facts.single_digest)); });
}

TEST_CASE("the published digests of ten cases" * doctest::skip()) {
  for_each_set(
      [](const Scheme& scheme) { CHECK(known_answer_digest(scheme, 10) == std::string(scheme.facts.all_digest)); });
}

TEST_CASE_TEMPLATE("edge ciphertexts, singly and in a batch", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for_each_set(context, check_edge_cases);
}

// No first published case takes this path. The digests, of both keys, are from the model that facts.hpp describes.
TEST_CASE("an attempt whose field ordering has a tie is given up") {
  const auto digest = [](const Scheme& scheme, std::uint64_t seed) {
    const Keys keys = scheme.generate_keys(SeededRandom(seed));
    return hex_digest(Sha256().absorb(keys.public_key).absorb(keys.secret_key));
  };
  Context<detail::Host> context;
  CHECK(digest(SchemeOn<mceliece::P348864f, detail::Host>(context), 652) ==
        "0d6fcffd896bccd7bb9298be3dcfd5feca024c594120ddd983b1c1ae859152a4");
  CHECK(digest(SchemeOn<mceliece::P460896f, detail::Host>(context), 23) ==
        "16879c0d88c1b5c35964f31592b85422bc3a77b1c6c18efe34b967b503941518");
}

}  // namespace bitloom::test
