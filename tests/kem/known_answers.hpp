// The text of NIST's known-answer tests, whose digests are published.
#pragma once

#include <cctype>
#include <numeric>

#include <bitloom/symmetric/known_answer_random.hpp>

#include "kem/any_kem.hpp"

namespace bitloom::test {

inline std::vector<Bytes> case_seeds(int count) {
  Bytes seed(48);
  std::iota(seed.begin(), seed.end(), 0);
  detail::KnownAnswerRandom random(seed);
  std::vector<Bytes> seeds(count);
  for (Bytes& its_seed : seeds) its_seed = drawn_from(random, 48);
  return seeds;
}

template <class Facts>
std::string known_answer_digest(const AnyKem<Facts>& scheme, int cases) {
  Sha256 text;
  const auto line = [&](std::string_view name, const Bytes& bytes) {
    std::string digits = hex(bytes);
    for (char& digit : digits) digit = static_cast<char>(std::toupper(digit));
    text.absorb(name).absorb(" = ").absorb(digits).absorb("\n");
  };
  int count = 0;
  for (const Bytes& seed : case_seeds(cases)) {
    const Source random = detail::KnownAnswerRandom(seed);
    const Keys keys = scheme.generate_keys(random);
    const Sent sent = scheme.encapsulate(keys, random);
    CHECK(hex(scheme.decapsulate(keys, sent.ciphertext, false)) == hex(sent.secret));
    text.absorb(count == 0 ? "" : "\n").absorb("count = " + std::to_string(count) + "\n");
    line("seed", seed);
    line("pk", keys.public_key);
    line("sk", keys.secret_key);
    line("ct", sent.ciphertext);
    line("ss", sent.secret);
    ++count;
  }
  return hex_digest(text);
}

}  // namespace bitloom::test
