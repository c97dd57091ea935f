#include "kem/batches.hpp"

#include "bike/scheme.hpp"

namespace bitloom::test {
namespace {

/// Every third item gets a wrong bit in c0, in its padding or in c1, by turns. None of that is malformed.
Indices spoil(const LevelFacts& level, const Keys& keys, Sent& all) {
  const Index size = level.ciphertext_bytes();
  const Index c1_start = 8 * level.block_bytes();
  for (Index i = 1; i * size < std::ssize(all.ciphertext); i += 3) {
    const Indices bits{61 * i % level.r, level.r + i % (c1_start - level.r), c1_start + i % 256};
    const auto start = all.ciphertext.begin() + i * size;
    const Sent spoilt = reference::tampered(keys, {start, start + size}, bits[i / 3 % 3]);
    std::copy(spoilt.ciphertext.begin(), spoilt.ciphertext.end(), start);
    std::copy(spoilt.secret.begin(), spoilt.secret.end(), all.secret.begin() + 32 * i);
  }
  return {};
}

/// Lengths beside the one at which each host thread has a whole piece, if they are not too many.
Indices with_whole_pieces(Indices counts, Index piece) {
  const Index whole = piece * std::min(detail::threads_of(detail::Host()), 16);
  counts.insert(counts.end(), {whole - 1, whole, whole + 1});
  std::sort(counts.begin(), counts.end());
  return counts;
}

}  // namespace

TEST_CASE_TEMPLATE("batches are what single calls give, and a bad item spoils no other", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for_each_level(context, [&](const AnyLevel& scheme) {
    on_each_secret_backend(context, [&] {
      check_key_batches(scheme, {1, 7});
      soil_workspace(context);
      check_session_batches(scheme, {detail::on_host<Space> ? 11 : 67}, spoil);
    });
  });
}

TEST_CASE_TEMPLATE("batches beside each vector and piece size", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  const LevelOn<bike::L1, Space> scheme(context);
  check_key_batches(scheme, with_whole_pieces(around({1, 4, 8, 32}), detail::bike::KeygenJob::host_piece));
  const Indices counts = detail::on_host<Space> ? around({1, 4, 8}) : around({1, 32, 128, 256, 1024});
  check_session_batches(scheme, with_whole_pieces(counts, detail::bike::DecapsulationJob::host_piece), spoil);
}

TEST_CASE_TEMPLATE("the caller's batches at odd addresses, in pieces of any size", Space, BITLOOM_TEST_SPACES) {
  using Kem = LevelOn<bike::L1, Space>;
  // One piece; one item a piece; a few; many. The last piece is short.
  for (const Index piece_words : {Index{1} << 30, Index{1}, Index{1} << 13, Index{1} << 15}) {
    CAPTURE(piece_words);
    Context<Space> context;
    detail::state_of(context).piece_words = piece_words;
    check_callers_batches<Kem, Space, Space>(context, 37, 37, spoil);
    if constexpr (detail::on_host<Space>) {
      break;
    } else {
      check_callers_batches<Kem, detail::Host, detail::Host>(context, 37, 37, spoil);
      check_callers_batches<Kem, detail::Host, Space>(context, 37, 37, spoil);
    }
  }
}

TEST_CASE_TEMPLATE("work space does not grow with the length of a batch in pieces", Space, BITLOOM_TEST_SPACES) {
  const Index host_count = detail::bike::DecapsulationJob::host_piece * detail::threads_of(detail::Host());
  check_bounded_workspace<LevelOn<bike::L1, Space>>(detail::on_host<Space> ? host_count : 512);
}

}  // namespace bitloom::test
