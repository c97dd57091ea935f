#include "mceliece/scheme.hpp"

namespace bitloom::test {
namespace {

/// The first `count` of `total` items.
Bytes first_items(const Bytes& all, Index count, Index total) {
  return {all.begin(), all.begin() + std::ssize(all) / total * count};
}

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

/// `counts` rises. An item does not depend on the length of its batch, so the longest has the answers for all.
void check_key_batches(const Scheme& scheme, const Indices& counts) {
  const Index most = counts.back();
  const Keys all = scheme.generate_singly(most, 1);
  for (const Index count : counts) {
    CAPTURE(count);
    CHECK(same(scheme.generate_batch(count, SeededRandom(1)),
               Keys{first_items(all.public_key, count, most), first_items(all.secret_key, count, most)}));
  }
}

void check_session_batches(const Scheme& scheme, const Indices& counts) {
  const Index most = counts.back();
  const Keys keys = scheme.generate_keys(SeededRandom(2));
  const Sent all = scheme.encapsulate_singly(keys, most, 3);
  Sent spoilt = all;
  const Indices malformed = spoil(scheme.facts, keys, spoilt);
  for (const Index count : counts) {
    CAPTURE(count);
    CHECK(same(scheme.encapsulate_batch(keys, count, SeededRandom(3)),
               Sent{first_items(all.ciphertext, count, most), first_items(all.secret, count, most)}));
    const Received received = scheme.decapsulate_batch(keys, first_items(spoilt.ciphertext, count, most));
    CHECK(same("decapsulated", received.secrets, first_items(spoilt.secret, count, most)));
    CHECK(same(received.malformed,
               Indices(malformed.begin(), std::lower_bound(malformed.begin(), malformed.end(), count))));
  }
}

/// The caller's bytes on `Space`, at an odd address and between margins.
template <class Space>
class OddBytes {
 public:
  explicit OddBytes(const Bytes& bytes) : all_(resident<Space>(framed(bytes))) {}

  template <class Item>
  BatchView<Item, Space> view() const {
    return {all_.data() + margin, all_.size() - 2 * margin};
  }

  Verdict holds(const Bytes& expected) const {
    return same("with margins", fetched<Space>(all_.data(), static_cast<Index>(all_.size())), framed(expected));
  }

 private:
  static constexpr std::size_t margin = 67;

  static Bytes framed(const Bytes& bytes) {
    Bytes all(bytes.size() + 2 * margin, 0xa5);
    std::copy(bytes.begin(), bytes.end(), all.begin() + margin);
    return all;
  }

  Kokkos::View<std::uint8_t*, typename Space::memory_space> all_;
};

/// Each call runs on `Space`, with its first batch in the memory of `First` and its second in that of `Second`.
template <class Parameters, class First, class Second, class Space>
void check_callers_batches(Context<Space>& context, Index key_count, Index session_count) {
  using Calls = ClassicMcEliece<Parameters, Space>;
  const SchemeOn<Parameters, Space> scheme(context);
  const auto soiled = [](const Bytes& like) { return Bytes(like.size(), 0xff); };

  const Keys pairs = scheme.generate_singly(key_count, 4);
  const OddBytes<First> public_keys(soiled(pairs.public_key));
  const OddBytes<Second> secret_keys(soiled(pairs.secret_key));
  Calls::generate_keys(context, public_keys.template view<PublicKey<Parameters>>(),
                       secret_keys.template view<SecretKey<Parameters>>(), SeededRandom(4));
  CHECK(public_keys.holds(pairs.public_key));
  CHECK(secret_keys.holds(pairs.secret_key));

  const Keys keys{first_items(pairs.public_key, 1, key_count), first_items(pairs.secret_key, 1, key_count)};
  Sent sent = scheme.encapsulate_singly(keys, session_count, 5);
  const OddBytes<First> ciphertexts(soiled(sent.ciphertext));
  const OddBytes<Second> secrets(soiled(sent.secret));
  Calls::encapsulate(context, Calls::prepare(context, PublicKey<Parameters>(keys.public_key)),
                     ciphertexts.template view<Ciphertext<Parameters>>(),
                     secrets.template view<SharedSecret<Parameters>>(), SeededRandom(5));
  CHECK(ciphertexts.holds(sent.ciphertext));
  CHECK(secrets.holds(sent.secret));

  const Indices malformed = spoil(scheme.facts, keys, sent);
  const OddBytes<First> spoilt(sent.ciphertext);
  const OddBytes<Second> received(soiled(sent.secret));
  CHECK(same(Calls::decapsulate(context, Calls::prepare(context, SecretKey<Parameters>(keys.secret_key)),
                                spoilt.template view<const Ciphertext<Parameters>>(),
                                received.template view<SharedSecret<Parameters>>()),
             malformed));
  CHECK(spoilt.holds(sent.ciphertext));
  CHECK(received.holds(sent.secret));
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
    check_session_batches(scheme, {67});
  });
}

TEST_CASE_TEMPLATE("batches on each back end", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for_sets<mceliece::P348864, mceliece::P6960119f>(context, [&](const Scheme& scheme) {
    on_each_secret_backend(context, [&] {
      check_key_batches(scheme, {2});
      check_session_batches(scheme, {9});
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
      context, [](const Scheme& scheme) { check_session_batches(scheme, around({1, 4, 8, 16, 32, 64, 128})); });
  // Host threads share a batch evenly until each has a whole piece.
  const Index whole_pieces = Index{512} * detail::threads_of(detail::Host());
  for_sets<mceliece::P348864f>(
      context, [&](const Scheme& scheme) { check_session_batches(scheme, around({256, whole_pieces})); });
}

TEST_CASE_TEMPLATE("the caller's batches, at odd addresses on the space or on the host", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  check_callers_batches<mceliece::P6960119f, Space, Space>(context, 2, 37);
  if constexpr (!detail::on_host<Space>) {
    check_callers_batches<mceliece::P6960119f, detail::Host, detail::Host>(context, 2, 37);
    check_callers_batches<mceliece::P6960119f, detail::Host, Space>(context, 2, 37);
  }
}

TEST_CASE_TEMPLATE("a batch gives the same bytes in pieces of any size", Space, BITLOOM_TEST_SPACES) {
  // One item a piece; several sessions; several keys. The last piece is short.
  for (const Index piece_words : {Index{1}, Index{1} << 13, Index{1} << 17, Index{1} << 20}) {
    CAPTURE(piece_words);
    Context<Space> context;
    detail::state_of(context).piece_words = piece_words;
    check_callers_batches<mceliece::P6960119f, Space, Space>(context, 3, 101);
    if constexpr (detail::on_host<Space>) {
      break;
    } else {
      check_callers_batches<mceliece::P6960119f, detail::Host, detail::Host>(context, 3, 101);
      check_key_batches(SchemeOn<mceliece::P348864, Space>(context), {11});
    }
  }
}

TEST_CASE_TEMPLATE("work space does not grow with the length of a batch in pieces", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  detail::state_of(context).piece_words = Index{1} << 16;
  const SchemeOn<mceliece::P348864f, Space> scheme(context);
  const Keys keys = scheme.generate_keys(SeededRandom(1));
  const auto workspace_after = [&](Index count) {
    const Sent sent = scheme.encapsulate_batch(keys, count, SeededRandom(2));
    CHECK(same("decapsulated", scheme.decapsulate_batch(keys, sent.ciphertext).secrets, sent.secret));
    return context.workspace_bytes();
  };
  const Index count = Index{512} * (detail::on_host<Space> ? detail::threads_of(context.space()) : 4);
  const Index enough = workspace_after(count);
  CHECK(workspace_after(4 * count) == enough);
}

}  // namespace bitloom::test
