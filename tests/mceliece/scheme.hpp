// The ten sets behind one interface on bytes, so that a test's body is compiled once for all of them.
#pragma once

#include <algorithm>
#include <functional>

#include <bitloom/mceliece.hpp>

#include "mceliece/reference.hpp"
#include "support/backends.hpp"
#include "support/generators.hpp"
#include "support/refusal.hpp"
#include "support/spaces.hpp"
#include "support/window.hpp"

namespace bitloom::test {

template <class Parameters, detail::KemRole Role>
Bytes bytes_of(const detail::KemBytes<Parameters, Role>& item) {
  return {item.bytes().begin(), item.bytes().end()};
}

template <class Item, class Space>
Bytes bytes_of(const Batch<Item, Space>& batch) {
  return fetched<Space>(batch.data(), batch.count() * Index{Item::size});
}

struct Received {
  Bytes secrets;
  Indices malformed;
};

class Scheme {
 public:
  explicit Scheme(std::string_view name)
      : facts(*std::find_if(all_facts.begin(), all_facts.end(), [&](const Facts& set) { return set.name == name; })) {}
  Scheme(const Scheme&) = delete;
  Scheme& operator=(const Scheme&) = delete;
  virtual ~Scheme() = default;

  virtual Keys generate_keys(const Source& random) const = 0;
  virtual Sent encapsulate(const Keys& keys, const Source& random) const = 0;
  /// A single call for each of the ciphertexts.
  virtual Bytes decapsulate(const Keys& keys, const Bytes& ciphertexts, bool prepared) const = 0;

  virtual Keys generate_batch(Index count, const Source& random) const = 0;
  virtual Sent encapsulate_batch(const Keys& keys, Index count, const Source& random) const = 0;
  virtual Received decapsulate_batch(const Keys& keys, const Bytes& ciphertexts) const = 0;

  /// What a batch that is given SeededRandom(seed) must hold, made by single calls.
  Keys generate_singly(Index count, std::uint64_t seed) const {
    Keys all;
    for (Index i = 0; i < count; ++i) {
      append(all, generate_keys(reference::item_source("bitloom mceliece keypair", seed, i)));
    }
    return all;
  }

  Sent encapsulate_singly(const Keys& keys, Index count, std::uint64_t seed) const {
    Sent all;
    for (Index i = 0; i < count; ++i) {
      append(all, encapsulate(keys, reference::item_source("bitloom mceliece session", seed, i)));
    }
    return all;
  }

  Facts facts;
};

template <class Parameters, class Space>
class SchemeOn final : public Scheme {
  using Calls = ClassicMcEliece<Parameters, Space>;
  static_assert(KemScheme<Calls>);

 public:
  explicit SchemeOn(Context<Space>& context) : Scheme(Calls::name), context_(context) {}

  Keys generate_keys(const Source& random) const override {
    const auto keys = Calls::generate_keys(random);
    return {bytes_of(keys.public_key), bytes_of(keys.secret_key)};
  }

  Sent encapsulate(const Keys& keys, const Source& random) const override {
    Sent sent{Bytes(Calls::Ciphertext::size), Bytes(Calls::SharedSecret::size)};
    Calls::encapsulate(keys.public_key, sent.ciphertext, sent.secret, random);
    return sent;
  }

  Bytes decapsulate(const Keys& keys, const Bytes& ciphertexts, bool prepared) const override {
    const SecretKey<Parameters> key(keys.secret_key);
    const auto prepared_key = Calls::prepare(key);
    Bytes secrets;
    for (std::size_t first = 0; first < ciphertexts.size(); first += Calls::Ciphertext::size) {
      const Ciphertext<Parameters> ciphertext({ciphertexts.data() + first, Calls::Ciphertext::size});
      append(secrets,
             (prepared ? Calls::decapsulate(prepared_key, ciphertext) : Calls::decapsulate(key, ciphertext)).bytes());
    }
    return secrets;
  }

  Keys generate_batch(Index count, const Source& random) const override {
    const auto keys = Calls::generate_keys(context_, count, random);
    return {bytes_of(keys.public_keys), bytes_of(keys.secret_keys)};
  }

  Sent encapsulate_batch(const Keys& keys, Index count, const Source& random) const override {
    const auto key = Calls::prepare(context_, PublicKey<Parameters>(keys.public_key));
    const auto sent = Calls::encapsulate(context_, key, count, random);
    return {bytes_of(sent.ciphertexts), bytes_of(sent.secrets)};
  }

  Received decapsulate_batch(const Keys& keys, const Bytes& ciphertexts) const override {
    const auto key = Calls::prepare(context_, SecretKey<Parameters>(keys.secret_key));
    const auto bytes = resident<Space>(ciphertexts);
    const BatchView<const Ciphertext<Parameters>, Space> batch(bytes.data(), bytes.size());
    const auto received = Calls::decapsulate(context_, key, batch);
    return {bytes_of(received.secrets), received.malformed};
  }

 private:
  Context<Space>& context_;
};

using SetCheck = std::function<void(const Scheme&)>;

template <class... Sets, class Space>
void for_sets(Context<Space>& context, const SetCheck& check) {
  const auto named_check = [&](const Scheme& scheme) {
    INFO(std::string(scheme.facts.name));
    check(scheme);
  };
  (named_check(SchemeOn<Sets, Space>(context)), ...);
}

template <class Space>
void for_each_set(Context<Space>& context, const SetCheck& check) {
  using namespace mceliece;
  for_sets<P348864, P348864f, P460896, P460896f, P6688128, P6688128f, P6960119, P6960119f, P8192128, P8192128f>(context,
                                                                                                                check);
}

inline void for_each_set(const SetCheck& check) {
  Context<detail::Host> context;
  for_each_set(context, check);
}

}  // namespace bitloom::test
