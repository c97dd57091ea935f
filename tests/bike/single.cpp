#include "kem/single.hpp"

#include "bike/scheme.hpp"

namespace bitloom::test {

static_assert(KemScheme<Bike<bike::L1>> && KemScheme<Bike<bike::L3>> && KemScheme<Bike<bike::L5>>);

TEST_CASE_TEMPLATE("an error that decodes is accepted only if it is its message's own", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for_each_level(context, [](const AnyLevel& scheme) {
    const LevelFacts& level = scheme.facts;
    const Keys keys = scheme.generate_keys(SeededRandom(1));
    const Bytes message = drawn_from(SeededRandom(2), 32);
    const reference::ErrorPair own = reference::error_of(level, message, level.t);
    Sent all = reference::encapsulated(level, keys, message, own);
    CHECK(same(scheme.encapsulate(keys, SeededRandom(2)), all));

    const auto add_rejected = [&](const Bits& e0, const Bits& e1) {
      append(all, reference::rejected(keys, reference::encapsulated(level, keys, message, {e0, e1}).ciphertext));
    };
    // Each differs in one block only, so the comparison must reach both ends of both.
    for (const Index position : {Index{0}, level.r - 1}) {
      add_rejected(oracle::sum(own.e0, row_with_ones(level.r, {position})), own.e1);
      add_rejected(own.e0, oracle::sum(own.e1, row_with_ones(level.r, {position})));
    }
    add_rejected(own.e1, own.e0);
    add_rejected({1, level.r}, {1, level.r});
    append(all, reference::rejected(keys, Bytes(level.ciphertext_bytes())));
    append(all, reference::rejected(keys, Bytes(level.ciphertext_bytes(), 0xff)));
    check_decapsulations(scheme, keys, all);
  });
}

TEST_CASE("single calls fit a small stack and allocate nothing from Kokkos") {
  for_each_level(check_small_stack<LevelFacts>);
}

TEST_CASE("without a generator every call draws afresh") { check_fresh_draws<Bike<bike::L1>>(); }

}  // namespace bitloom::test
