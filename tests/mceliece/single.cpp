#include "kem/single.hpp"

#include "mceliece/scheme.hpp"

namespace bitloom::test {
namespace {

/// Its first try offers `candidates`, filled up with ones that are too large if the set has any. Later tries are
/// random.
Source first_try(const Indices& candidates) {
  return [=, later = SeededRandom(1), first = true](std::span<std::uint8_t> bytes) mutable {
    if (!std::exchange(first, false)) return later(bytes);
    std::fill(bytes.begin(), bytes.end(), 0xff);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      bytes[2 * i] = static_cast<std::uint8_t>(candidates[i]);
      bytes[2 * i + 1] = static_cast<std::uint8_t>(candidates[i] >> 8);
    }
  };
}

void check_tries(const Scheme& scheme) {
  const Facts& set = scheme.facts;
  const Keys keys = scheme.generate_keys(SeededRandom(1));
  const auto check = [&](const Indices& candidates, const Indices& positions) {
    CHECK(same(scheme.encapsulate(keys, first_try(candidates)), reference::accepted(set, keys, positions)));
  };
  const Indices second_try = reference::fixed_weight(set, SeededRandom(1));
  Indices spread(set.t);
  for (Index i = 0; i < set.t; ++i) spread[i] = i * (set.n - 1) / (set.t - 1);
  check(spread, spread);
  for (const Index gap : {Index{1}, set.t / 2 - 1, set.t / 2, set.t / 2 + 1, Index{63}, set.t - 1}) {
    CAPTURE(gap);
    for (const Index first : {Index{0}, set.t - 1 - gap}) {
      Indices repeated = spread;
      repeated[first + gap] = repeated[first];
      check(repeated, second_try);
    }
  }
  if (set.n == Index{1} << set.m) return;

  check({spread.begin(), spread.end() - 1}, second_try);
  Indices just_enough(set.t, set.n);
  just_enough.insert(just_enough.end(), spread.begin(), spread.end());
  check(just_enough, spread);
  Indices repeats_past_the_end = spread;
  repeats_past_the_end.insert(repeats_past_the_end.end(), spread.begin(), spread.end());
  check(repeats_past_the_end, spread);
}

void check_tampering(const Scheme& scheme) {
  const Facts& set = scheme.facts;
  const Keys keys = scheme.generate_keys(SeededRandom(2));
  const Sent sent = scheme.encapsulate(keys, SeededRandom(3));
  Sent all = sent;
  for (Index bit = set.rows() - 1; bit >= 0; bit -= 61) {
    Bytes tampered = sent.ciphertext;
    reference::flip(tampered, bit);
    append(all, reference::rejected(set, keys, tampered));
  }
  const Indices order = Random().permutation(set.n);
  for (const Index weight : {Index{1}, Index{2}, set.t / 2, set.t - 2, set.t + 2, 2 * set.t}) {
    const Bytes ciphertext = reference::encode(set, keys.public_key, {order.begin(), order.begin() + weight});
    append(all, reference::rejected(set, keys, ciphertext));
  }
  CHECK(same("plain key", scheme.decapsulate(keys, all.ciphertext, false), all.secret));
  CHECK(same("prepared key", scheme.decapsulate(keys, all.ciphertext, true), all.secret));
}

}  // namespace

TEST_CASE("a try at an error is discarded exactly when it has a repeat or too few positions") {
  for_each_set(check_tries);
}

TEST_CASE("a tampered ciphertext, or an error of another weight, gets implicit rejection") {
  for_each_set(check_tampering);
}

TEST_CASE("single calls fit a small stack and allocate nothing from Kokkos") { for_each_set(check_small_stack<Facts>); }

TEST_CASE("without a generator every call draws afresh") { check_fresh_draws<ClassicMcEliece<mceliece::P348864f>>(); }

}  // namespace bitloom::test
