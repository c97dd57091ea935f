// Batches of the curve's operations, with a key for each item unless the name says otherwise.
#pragma once

#include <cstdint>
#include <optional>

#include <bitloom/ed25519.hpp>
#include <bitloom/symmetric/seeded_random.hpp>

namespace bench {

using bitloom::Index;
using Ed = bitloom::Ed25519<bitloom::detail::Host>;
using Montgomery = bitloom::X25519<bitloom::detail::Host>;

enum class Operation : std::uint8_t {
  keygen,
  sign,
  verify,
  verify_one_key,
  add_scalar,
  add_scalar_public,
  exchange,
  x25519
};

inline constexpr Index message_bytes = 64;

template <class Where>
class CurveLoad {
  template <class Item>
  using Batch = bitloom::Batch<Item, Where>;

 public:
  CurveLoad(Operation operation, Index count) : operation_(operation), count_(count) {}

  static Index bytes(Operation /*operation*/) { return 0; }

  template <class Space>
  void run(bitloom::Context<Space>& context) {
    using Scheme = bitloom::Ed25519<Space>;
    switch (operation_) {
      case Operation::keygen:
        return Scheme::generate_keys(context, public_keys_, secret_keys_);
      case Operation::sign:
        return Scheme::sign(context, secret_keys_, messages_, signatures_);
      case Operation::verify:
        return note(Scheme::verify(context, public_keys_, messages_, signatures_));
      case Operation::verify_one_key:
        return note(Scheme::verify(context, one_.public_key, messages_, signatures_));
      case Operation::add_scalar:
        return Scheme::add_scalar(context, secret_keys_, scalar_, public_keys_, secret_keys_);
      case Operation::add_scalar_public:
        return note(Scheme::add_scalar(context, public_keys_, scalar_, public_keys_));
      case Operation::exchange:
        return note(Scheme::exchange(context, secret_keys_, public_keys_, secrets_));
      case Operation::x25519:
        return note(
            bitloom::X25519<Space>::exchange(context, x25519_.secret_keys, x25519_.public_keys, x25519_secrets_));
    }
  }

  /// Also fills the inputs. The last item must be what single calls give.
  template <class Space>
  bool is_right(bitloom::Context<Space>& context) {
    using Scheme = bitloom::Ed25519<Space>;
    Scheme::generate_keys(context, public_keys_, secret_keys_, bitloom::SeededRandom(1));
    if (operation_ == Operation::verify) Scheme::sign(context, secret_keys_, messages_, signatures_);
    if (operation_ == Operation::verify_one_key) Scheme::sign(context, one_.secret_key, messages_, signatures_);
    if (operation_ == Operation::x25519)
      bitloom::X25519<Space>::generate_keys(context, x25519_.public_keys, x25519_.secret_keys);
    const Index last = count_ - 1;
    const Ed::SecretKey key = secret_keys_.get(last);
    const Ed::PublicKey public_key = public_keys_.get(last);
    run(context);
    switch (operation_) {
      case Operation::keygen:
        return Ed::verify(public_keys_.get(last), {}, Ed::sign(secret_keys_.get(last), {}));
      case Operation::sign:
        return signatures_.get(last) == Ed::sign(key, messages_.get(last));
      case Operation::add_scalar:
      case Operation::add_scalar_public:
        return all_ok_ && public_keys_.get(last) == Ed::add_scalar(public_key, scalar_);
      case Operation::exchange:
        return secrets_.get(last) == Ed::exchange(key, public_key);
      case Operation::x25519:
        return x25519_secrets_.get(last) ==
               Montgomery::exchange(x25519_.secret_keys.get(last), x25519_.public_keys.get(last));
      default:
        return all_ok_;
    }
  }

 private:
  void note(const bitloom::Statuses& statuses) { all_ok_ = all_ok_ && statuses.all_ok(); }

  Operation operation_;
  Index count_;
  bitloom::KeyPair<Ed::parameters> one_ = Ed::generate_keys();
  Ed::Scalar scalar_{one_.public_key.bytes()};
  bitloom::Messages<Where> messages_{bitloom::Context<Where>(), count_, message_bytes};
  Batch<Ed::PublicKey> public_keys_{count_};
  Batch<Ed::SecretKey> secret_keys_{count_};
  Batch<Ed::Signature> signatures_{count_};
  Batch<Ed::SharedSecret> secrets_{count_};
  bitloom::KeyPairs<Montgomery::parameters, Where> x25519_{Batch<Montgomery::PublicKey>(count_),
                                                           Batch<Montgomery::SecretKey>(count_)};
  Batch<Montgomery::SharedSecret> x25519_secrets_{count_};
  bool all_ok_ = true;
};

}  // namespace bench
