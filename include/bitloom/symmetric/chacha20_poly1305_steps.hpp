// The steps of ChaCha20-Poly1305 (RFC 8439, section 2.8), on any engine.
#pragma once

#include <bit>

#include <bitloom/symmetric/chacha20.hpp>
#include <bitloom/symmetric/poly1305.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::chacha {

inline constexpr Index tag_bytes = 16;
/// Block zero gives the key of Poly1305.
inline constexpr Half first_counter = 1;

struct OneTimeKey {
  alignas(16) Byte bytes[32];
};

struct Sealed {
  Texts texts;
  Strings associated;
  Strings tags;
  Index count;
  /// Of all the messages.
  Index bytes;
};

struct DeriveOneTimeKeys {
  Texts texts;
  OneTimeKey* keys;

  KOKKOS_FUNCTION void operator()(Index first, Index end) const {
    Stream stream;
    for (Index i = first; i < end; ++i) {
      keys[i] = {};
      stream.add(texts.keys.at(i), texts.nonces.at(i), 0, keys[i].bytes, keys[i].bytes, sizeof(OneTimeKey));
    }
    stream.finish();
  }
};

/// Threads share a long ciphertext: each whole part is summed by itself, and the sums are joined by a power of r.
struct Authentication {
  Strings ciphertexts;
  Parts parts;
  const OneTimeKey* keys;
  poly1305::Number* sums;

  /// Balances the work on one part against that of joining them.
  template <class Space>
  static int shift_for(Index longest) {
    return on_host<Space> ? 18 : std::max(9, static_cast<int>(std::bit_width(static_cast<Word>(longest))) / 2 + 2);
  }

  KOKKOS_FUNCTION Index part_bytes() const { return Index{1} << parts.shift(); }
  bool has_whole_parts() const { return ciphertexts.length >= part_bytes(); }

  KOKKOS_FUNCTION void operator()(Index first_part, Index end_part) const {
    parts.visit(first_part, end_part, [&](Index message, Index first, Index end) {
      for (Index at = first; at + part_bytes() <= end; at += part_bytes()) {
        sums[parts.first_of(message) + (at >> parts.shift())] =
            poly1305::absorb({}, poly1305::point_of(keys[message].bytes), ciphertexts.at(message) + at, part_bytes());
      }
    });
  }

  KOKKOS_FUNCTION void tag_of(Index message, const Strings& associated, Word (&tag)[2]) const {
    const poly1305::Number r = poly1305::point_of(keys[message].bytes);
    poly1305::Number sum = poly1305::absorb({}, r, associated.at(message), associated.size(message));
    const Index size = ciphertexts.size(message);
    const Index whole = size >> parts.shift();
    poly1305::Number power = r;
    for (Index covered = poly1305::block_bytes; whole > 0 && covered < part_bytes(); covered *= 2)
      power = power * power;
    for (Index part = 0; part < whole; ++part) sum = sum * power + sums[parts.first_of(message) + part];
    sum = poly1305::absorb(sum, r, ciphertexts.at(message) + whole * part_bytes(), size - whole * part_bytes());
    poly1305::finish((sum + poly1305::Number::of(associated.size(message), size, 1)) * r, keys[message].bytes, tag);
  }
};

/// Writes the tags, or with `checking` compares them and fails the items whose tag is another.
struct SettleTags {
  Sealed batch;
  Authentication authentication;
  bool checking;

  KOKKOS_FUNCTION void operator()(Index first, Index end) const {
    for (Index i = first; i < end; ++i) {
      if (has_failed(batch.texts.statuses, i)) continue;
      Word tag[2];
      authentication.tag_of(i, batch.associated, tag);
      Word difference = 0;
      for (int w = 0; w < 2; ++w) {
        if (checking) difference |= tag[w] ^ load_within<Word>(batch.tags.at(i), tag_bytes, Index{8} * w);
        if (!checking) store_within(batch.tags.at(i), tag_bytes, Index{8} * w, tag[w]);
      }
      if (declassify(mask_if_zero(difference)) == 0)
        *batch.texts.statuses.at(i) = static_cast<Byte>(ItemStatus::bad_tag);
    }
  }
};

/// Seals, or with `opening` checks each tag and only then decrypts. `keys` has room for one for each message, and
/// `sums` for one for each of the `parts`, if any is whole.
template <class Engine>
void run_sealed(const Engine& engine, const Sealed& batch, bool opening, const Parts& parts, OneTimeKey* keys,
                poly1305::Number* sums) {
  const Authentication authentication{opening ? batch.texts.in : batch.texts.out, parts, keys, sums};
  each_range(engine, batch.count, 256, DeriveOneTimeKeys{batch.texts, keys});
  if (!opening) add_key_stream(engine, batch.texts, batch.count, batch.bytes, first_counter);
  if (authentication.has_whole_parts()) each_range(engine, parts.count(), 1, authentication);
  each_range(engine, batch.count, grain_for(batch.count, batch.bytes + 256 * batch.count),
             SettleTags{batch, authentication, opening});
  if (opening) add_key_stream(engine, batch.texts, batch.count, batch.bytes, first_counter);
}

template <class Space>
void run_sealed(Context<Space>& context, const Sealed& batch, bool opening) {
  const int shift = Authentication::shift_for<Space>(batch.texts.in.length);
  const Parts parts(batch.texts.in, batch.count, batch.bytes, shift);
  const SecretScratch<OneTimeKey, Space> keys(context, batch.count);
  const SecretScratch<poly1305::Number, Space> sums(context, batch.texts.in.length >> shift > 0 ? parts.count() : 0);
  run_sealed(engine_of(context), batch, opening, parts, keys.data(), sums.data());
  state_of(context).record(kernel);
}

/// One message, on the calling thread. Returns whether it succeeded.
inline bool run_one_sealed(const char* call, Sealed one, bool opening) {
  const Texts& texts = one.texts;
  if (texts.out.length != texts.in.length)
    refuse_size(std::string(call) + ": the output", texts.in.length, texts.out.length);
  if (wraps(first_counter, texts.in.length)) {
    throw ArgumentError(std::string(call) + ": a message may have 2^38 - 64 bytes, not " +
                        std::to_string(texts.in.length));
  }
  if (texts.out.data != texts.in.data)
    require_apart(call, texts.out.data, texts.out.length, texts.in.data, texts.in.length);
  require_apart(call, texts.out.data, texts.out.length, one.associated.data, one.associated.length);
  Byte status = 0;  // NOLINT(misc-const-correctness): the steps write it
  one.texts.statuses = Strings::packed(&status, 1);
  call_and_wipe_stack<16>([&] {
    OneTimeKey key;
    constexpr int never_whole = 40;
    run_sealed(CallingThread(), one, opening, Parts(texts.in, 1, one.bytes, never_whole), &key, nullptr);
  });
  return status == 0;
}

}  // namespace bitloom::inline BITLOOM_ISA::detail::chacha
