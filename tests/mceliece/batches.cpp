#include "kem/batches.hpp"

#include "mceliece/scheme.hpp"

namespace bitloom::test {
namespace {

/// Tampers with every third item, and sets a padding bit in every fifth if the set has any. Returns the latter's
/// indices.
Indices spoil(const Facts& set, const Keys& keys, Sent& all) {
  const Index size = set.ciphertext_bytes();
  const Index padding_bits = 8 * size - set.rows();
  Indices malformed;
  for (Index i = 0; i * size < std::ssize(all.ciphertext); ++i) {
    const bool pad = padding_bits > 0 && i % 5 == 3;
    if (!pad && i % 3 != 1) continue;
    if (pad) malformed.push_back(i);
    reference::flip(all.ciphertext, 8 * i * size + (pad ? set.rows() + i / 5 % padding_bits : 61 * i % set.rows()));
    const auto start = all.ciphertext.begin() + i * size;
    const Bytes secret = reference::rejected(set, keys, {start, start + size}).secret;
    std::copy(secret.begin(), secret.end(), all.secret.begin() + 32 * i);
  }
  return malformed;
}

}  // namespace

TEST_CASE_TEMPLATE("a batch of keys is what single calls give", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for_each_set(context, [&](const Scheme& scheme) {
    soil_workspace(context);
    // A device eliminates in wider blocks from eight matrices on.
    check_key_batches(scheme, detail::on_host<Space> ? Indices{2} : Indices{3, 9});
  });
}

TEST_CASE_TEMPLATE("a batch of sessions is what single calls give, and a bad item spoils no other", Space,
                   BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for_each_set(context, [&](const Scheme& scheme) {
    soil_workspace(context);
    check_session_batches(scheme, {67}, spoil);
  });
}

TEST_CASE_TEMPLATE("batches on each back end", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for_sets<mceliece::P348864, mceliece::P6960119f>(context, [&](const Scheme& scheme) {
    on_each_secret_backend(context, [&] {
      check_key_batches(scheme, {2});
      check_session_batches(scheme, {9}, spoil);
    });
  });
}

TEST_CASE_TEMPLATE("batches of keys of each length", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for_sets<mceliece::P348864>(context, [](const Scheme& scheme) { check_key_batches(scheme, {0, 1, 2, 33}); });
}

TEST_CASE_TEMPLATE("batches of sessions beside each vector and piece size", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for_sets<mceliece::P6960119f>(
      context, [](const Scheme& scheme) { check_session_batches(scheme, around({1, 4, 8, 16, 32, 64, 128}), spoil); });
  // Host threads share a batch evenly until each has a whole piece.
  const Index whole_pieces = Index{512} * detail::threads_of(detail::Host());
  for_sets<mceliece::P348864f>(
      context, [&](const Scheme& scheme) { check_session_batches(scheme, around({256, whole_pieces}), spoil); });
}

TEST_CASE_TEMPLATE("the caller's batches, at odd addresses on the space or on the host", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  check_callers_batches<SchemeOn<mceliece::P6960119f, Space>, Space, Space>(context, 2, 37, spoil);
  if constexpr (!detail::on_host<Space>) {
    check_callers_batches<SchemeOn<mceliece::P6960119f, Space>, detail::Host, detail::Host>(context, 2, 37, spoil);
    check_callers_batches<SchemeOn<mceliece::P6960119f, Space>, detail::Host, Space>(context, 2, 37, spoil);
  }
}

TEST_CASE_TEMPLATE("a batch gives the same bytes in pieces of any size", Space, BITLOOM_TEST_SPACES) {
  // One item a piece; several sessions; several keys. The last piece is short.
  for (const Index piece_words : {Index{1}, Index{1} << 13, Index{1} << 17, Index{1} << 20}) {
    CAPTURE(piece_words);
    Context<Space> context;
    detail::state_of(context).piece_words = piece_words;
    check_callers_batches<SchemeOn<mceliece::P6960119f, Space>, Space, Space>(context, 3, 101, spoil);
    if constexpr (detail::on_host<Space>) {
      break;
    } else {
      check_callers_batches<SchemeOn<mceliece::P6960119f, Space>, detail::Host, detail::Host>(context, 3, 101, spoil);
      check_key_batches(SchemeOn<mceliece::P348864, Space>(context), {11});
    }
  }
}

TEST_CASE_TEMPLATE("work space does not grow with the length of a batch in pieces", Space, BITLOOM_TEST_SPACES) {
  const Index pieces = detail::on_host<Space> ? detail::threads_of(detail::Host()) : 4;
  check_bounded_workspace<SchemeOn<mceliece::P348864f, Space>>(512 * pieces);
}

}  // namespace bitloom::test
