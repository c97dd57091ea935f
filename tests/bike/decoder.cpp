// Honest ciphertexts decode with passes to spare, and all others are rejected, so only the decoder's own output shows
// whether it follows the specification.
#include <algorithm>
#include <memory>
#include <numeric>

#include "bike/scheme.hpp"
#include "kem/known_answers.hpp"

namespace bitloom::test {
namespace {

/// Decapsulation, up to the estimate. Each item of the output is its two blocks.
struct EstimateJob : detail::bike::DecapsulationJob {
  std::uint8_t* estimates;

  template <class Engine, class Space>
  void run(const Engine& engine, const Work<Space>& memory, Index first, Index count) const {
    const Index bytes = shape.block_bytes();
    detail::read_polynomials(engine, {ciphertexts.piece(nullptr, first), bytes, shape.ciphertext_bytes()},
                             memory.decoder.received(count));
    memory.decoder.decode(engine, key, count);
    for (Index block = 0; block < 2; ++block) {
      detail::write_polynomials(engine, memory.decoder.estimate(block, count),
                                {estimates + (2 * first + block) * bytes, bytes, 2 * bytes});
    }
  }
};

template <class Level, class Space>
Bytes estimates_for(Context<Space>& context, const Keys& keys, const Bytes& ciphertexts) {
  using Core = detail::KemCore<Level>;
  constexpr Index ciphertext_bytes = Ciphertext<Level>::size;
  const Index count = std::ssize(ciphertexts) / ciphertext_bytes;
  const auto prepared = std::make_unique<typename Core::Prepared>();
  Core::prepare(keys.secret_key.data(), *prepared);
  const detail::Scratch<typename Core::Prepared, Space> key(context, std::span(prepared.get(), 1));
  const auto input = resident<Space>(ciphertexts);
  const auto output = resident<Space>(Bytes(2 * count * PublicKey<Level>::size));
  const EstimateJob job{Core::decapsulation_job(key.data(), {input.data(), ciphertext_bytes}, {}), output.data()};
  detail::run_in_pieces(context, job, count);
  return fetched<Space>(output.data(), static_cast<Index>(output.size()));
}

template <class Level, class Space>
void check_overloads() {
  Context<Space> context;
  const LevelOn<Level, Space> scheme(context);
  const LevelFacts& level = scheme.facts;
  INFO(std::string(level.name));
  const Source random = detail::KnownAnswerRandom(case_seeds(1).front());
  const Keys keys = scheme.generate_keys(random);
  Bytes message = drawn_from(random, 64);
  message.resize(32);

  Sent all;
  for (const Overload& overload : level.overloads) {
    const reference::ErrorPair error = reference::error_of(level, message, overload.weight);
    CHECK((hex(error.digest()) == overload.digest) == overload.recovered);
    append(all, reference::rejected(keys, reference::encapsulated(level, keys, message, error).ciphertext));
  }
  check_decapsulations(scheme, keys, all);
  on_each_secret_backend(context, [&] {
    const Bytes estimates = estimates_for<Level>(context, keys, all.ciphertext);
    auto next = estimates.begin();
    for (const Overload& overload : level.overloads) {
      CAPTURE(overload.weight);
      CHECK(hex(reference::hash32({next, next + 2 * level.block_bytes()}, {})) == std::string(overload.digest));
      next += 2 * level.block_bytes();
    }
  });
}

template <class Level>
void check_thresholds() {
  const LevelFacts level = LevelFacts::named(Level::name);
  INFO(std::string(level.name));
  const Index least = (level.d + 1) / 2;
  for (const bool checking : {false, true}) {
    std::vector<Word> weights(level.r + 1);
    std::iota(weights.begin(), weights.end(), 0);
    const detail::bike::SetThreshold set{detail::bike::shape_of<Level>, checking, weights.data()};
    Indices expected;
    for (Index weight = 0; weight <= level.r; ++weight) {
      set(weight);
      expected.push_back(checking ? least + 1 : std::max((level.slope * weight + level.intercept) / 100000000, least));
    }
    CHECK(same(Indices(weights.begin(), weights.end()), expected));
    // A larger one would wrap around in the counters' planes.
    CHECK(expected.back() < Index{1} << detail::hidden_planes);
  }
}

}  // namespace

TEST_CASE_TEMPLATE("errors that are too heavy leave the estimate of exactly seven passes", Space, BITLOOM_TEST_SPACES) {
  check_overloads<bike::L1, Space>();
  check_overloads<bike::L3, Space>();
  check_overloads<bike::L5, Space>();
}

TEST_CASE("the threshold is the specification's quotient for every weight of a syndrome") {
  check_thresholds<bike::L1>();
  check_thresholds<bike::L3>();
  check_thresholds<bike::L5>();
}

}  // namespace bitloom::test
