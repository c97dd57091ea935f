// Messages of one length under one key. The ciphers work in place.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <bitloom/symmetric.hpp>

namespace bench {

using Bytes = std::vector<std::uint8_t>;
using bitloom::Index;

enum class Primitive : std::uint8_t {
  aes128_ctr,
  aes256_ctr,
  aes128_cbc_encrypt,
  aes128_cbc_decrypt,
  chacha20,
  chacha20_poly1305,
  sha512,
  sha3_256
};

struct Task {
  Primitive primitive;
  Index length;
};

/// Every key, nonce and message starts as this byte. The work does not depend on it.
inline constexpr std::uint8_t filling = 0x5a;
inline constexpr Index digest_room = 64;

template <class Where>
class SymmetricLoad {
  // A GPU copies to and from pinned memory several times faster, and beside other work.
  using Memory =
      std::conditional_t<bitloom::detail::on_host<Where>, Kokkos::SharedHostPinnedSpace, typename Where::memory_space>;
  using Buffer = Kokkos::View<std::uint8_t*, Memory>;

 public:
  SymmetricLoad(Task task, Index count)
      : task_(task),
        count_(count),
        messages_("messages", count * task.length),
        nonces_("nonces", 16 * count),
        digests_("digests", digest_room * count) {}

  static Index bytes(Task task) { return task.length; }

  template <class Space>
  void run(bitloom::Context<Space>& context) {
    using Aes128 = bitloom::Aes<128, Space>;
    using Aes256 = bitloom::Aes<256, Space>;
    using Aead = bitloom::ChaCha20Poly1305<Space>;
    const bitloom::MessagesView<Where> text(messages_.data(), messages_.size(), count_);
    const auto ivs = items<typename Aes128::Iv>(nonces_);
    const auto nonces = items<typename Aead::Nonce>(nonces_);
    const typename Aes128::Key short_key{std::span<const std::uint8_t>(key_).first(16)};
    const typename Aead::Key stream_key(key_);
    switch (task_.primitive) {
      case Primitive::aes128_ctr:
        return Aes128::apply_ctr(context, short_key, ivs, text, text);
      case Primitive::aes256_ctr:
        return Aes256::apply_ctr(context, typename Aes256::Key(key_), ivs, text, text);
      case Primitive::aes128_cbc_encrypt:
        return note(Aes128::encrypt_cbc(context, short_key, ivs, text, text));
      case Primitive::aes128_cbc_decrypt:
        return note(Aes128::decrypt_cbc(context, short_key, ivs, text, text));
      case Primitive::chacha20:
        return note(bitloom::ChaCha20<Space>::apply(context, stream_key, nonces, text, text));
      case Primitive::chacha20_poly1305:
        return note(Aead::seal(context, stream_key, nonces, text, text, items<typename Aead::Tag>(digests_)));
      case Primitive::sha512:
        return bitloom::sha512(context, text, items<bitloom::Digest<512>>(digests_));
      case Primitive::sha3_256:
        return bitloom::sha3<256>(context, text, items<bitloom::Digest<256>>(digests_));
    }
  }

  /// The last message after a run from the start, and then the first tag or digest.
  template <class Space>
  Bytes result(bitloom::Context<Space>& context) {
    Kokkos::deep_copy(messages_, filling);
    Kokkos::deep_copy(nonces_, filling);
    run(context);
    Bytes bytes(task_.length + 16);
    using bitloom::detail::copy_items;
    copy_items<bitloom::detail::Host, Where>(context, bytes.data(), messages_.data() + (count_ - 1) * task_.length,
                                             task_.length);
    copy_items<bitloom::detail::Host, Where>(context, &bytes[task_.length], digests_.data(), 16);
    context.fence();
    return bytes;
  }

  static Bytes result_of_one(Task task) {
    bitloom::Context<bitloom::detail::Host> context;
    return SymmetricLoad<bitloom::detail::Host>(task, 1).result(context);
  }

  template <class Space>
  bool is_right(bitloom::Context<Space>& context) {
    return result(context) == result_of_one(task_) && all_ok_;
  }

 private:
  template <class Item>
  bitloom::BatchView<Item, Where> items(const Buffer& buffer) const {
    return {buffer.data(), count_ * Item::size};
  }

  void note(const bitloom::Statuses& statuses) { all_ok_ = all_ok_ && statuses.all_ok(); }

  Task task_;
  Index count_;
  Bytes key_ = Bytes(32, filling);
  Buffer messages_;
  Buffer nonces_;
  Buffer digests_;
  bool all_ok_ = true;
};

}  // namespace bench
