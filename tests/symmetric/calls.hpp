// The batch ciphers on plain bytes, however the arguments are arranged.
#pragma once

#include <bitloom/symmetric.hpp>

#include "support/placed.hpp"
#include "support/refusal.hpp"
#include "support/spaces.hpp"

namespace bitloom::test {

using AesMode = detail::aes::Mode;

inline constexpr std::uint8_t untouched = 0xee;

struct CipherInput {
  /// One for each message; with Arrangement::one_key the first serves all.
  Bytes keys;
  Bytes nonces;
  Texts texts;
};

struct CipherOutput {
  Bytes bytes;
  Statuses statuses;
};

/// Calls cipher(keys, in, out).
template <class Key, class Where, class Cipher>
CipherOutput run_cipher(const CipherInput& input, Arrangement how, const Cipher& cipher) {
  const Placed<Where> keys(input.keys, how.misalignment);
  const Placed<Where> in(input.texts.bytes, how.misalignment);
  const Placed<Where> apart(Bytes(input.texts.bytes.size(), untouched), 3 * how.misalignment);
  const Placed<Where>& out = how.in_place ? in : apart;
  const auto with = [&](const auto& key) {
    return cipher(key, in.messages(input.texts.offsets), out.messages(input.texts.offsets));
  };
  const bool one_key = how.one_key && !input.keys.empty();
  const Statuses statuses =
      one_key ? with(Key(slice(input.keys, 0, Key::size))) : with(keys.template items<const Key>());
  return {out.bytes(), statuses};
}

template <int Bits, class Where, class Space>
CipherOutput run_aes(Context<Space>& context, AesMode mode, const CipherInput& input, Arrangement how) {
  using Cipher = Aes<Bits, Space>;
  const Placed<Where> placed(input.nonces, how.misalignment);
  const auto ivs = placed.template items<const typename Cipher::Iv>();
  return run_cipher<typename Cipher::Key, Where>(input, how, [&](const auto& keys, const auto& in, const auto& out) {
    if (mode == AesMode::ecb_encrypt) return Cipher::encrypt_ecb(context, keys, in, out);
    if (mode == AesMode::ecb_decrypt) return Cipher::decrypt_ecb(context, keys, in, out);
    if (mode == AesMode::cbc_encrypt) return Cipher::encrypt_cbc(context, keys, ivs, in, out);
    if (mode == AesMode::cbc_decrypt) return Cipher::decrypt_cbc(context, keys, ivs, in, out);
    Cipher::apply_ctr(context, keys, ivs, in, out);
    return detail::StatusList(in.count()).result();
  });
}

template <class Where, class Space>
CipherOutput run_aes(Context<Space>& context, Index bits, AesMode mode, const CipherInput& input, Arrangement how) {
  if (bits == 128) return run_aes<128, Where>(context, mode, input, how);
  return bits == 192 ? run_aes<192, Where>(context, mode, input, how) : run_aes<256, Where>(context, mode, input, how);
}

template <class Where, class Space>
CipherOutput run_chacha(Context<Space>& context, const CipherInput& input, Arrangement how, std::uint32_t counter) {
  using Cipher = ChaCha20<Space>;
  const Placed<Where> nonces(input.nonces, how.misalignment);
  return run_cipher<typename Cipher::Key, Where>(input, how, [&](const auto& keys, const auto& in, const auto& out) {
    return Cipher::apply(context, keys, nonces.template items<const typename Cipher::Nonce>(), in, out, counter);
  });
}

/// Sealing sets `tags`, and opening reads them.
template <class Where, class Space>
CipherOutput run_sealed(Context<Space>& context, bool opening, const CipherInput& input, const Texts& associated,
                        Bytes& tags, Arrangement how) {
  using Cipher = ChaCha20Poly1305<Space>;
  tags.resize(16 * input.texts.count());
  const Placed<Where> placed_nonces(input.nonces, how.misalignment);
  const Placed<Where> placed_tags(tags, how.misalignment);
  const Placed<Where> placed_data(associated.bytes, how.misalignment);
  const auto nonces = placed_nonces.template items<const typename Cipher::Nonce>();
  const auto own_tags = placed_tags.template items<typename Cipher::Tag>();
  const auto data = placed_data.messages(associated.offsets);
  CipherOutput output =
      run_cipher<typename Cipher::Key, Where>(input, how, [&](const auto& keys, const auto& in, const auto& out) {
        return opening ? Cipher::open(context, keys, nonces, in, out, own_tags, data)
                       : Cipher::seal(context, keys, nonces, in, out, own_tags, data);
      });
  tags = placed_tags.bytes();
  return output;
}

inline CipherInput random_input(const Indices& lengths, std::size_t key_bytes, std::size_t nonce_bytes) {
  SeededRandom random(lengths.size() + key_bytes);
  return {
      drawn_from(random, lengths.size() * key_bytes), drawn_from(random, lengths.size() * nonce_bytes), {lengths, 7}};
}

}  // namespace bitloom::test
