// A KEM joined with X25519, so that an attacker must break both.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include <bitloom/envelope/hybrid_jobs.hpp>
#include <bitloom/kem/calls.hpp>
#include <bitloom/kem/concept.hpp>

namespace bitloom::inline BITLOOM_ISA {
namespace detail {
namespace hybrid {

template <class Inner>
inline constexpr auto name_of = [] {
  constexpr std::string_view suffix = "+X25519";
  std::array<char, Inner::name.size() + suffix.size()> name{};
  std::copy(suffix.begin(), suffix.end(), std::copy(Inner::name.begin(), Inner::name.end(), name.begin()));
  return name;
}();

template <class Inner>
struct Parameters {
  static constexpr std::string_view name{name_of<Inner>.data(), name_of<Inner>.size()};
};

}  // namespace hybrid

template <class Inner>
struct KemFormat<hybrid::Parameters<Inner>> {
  static constexpr bool keys_for_one_use = KemFormat<Inner>::keys_for_one_use;

  static constexpr std::size_t size(KemRole role) {
    if (role == KemRole::shared_secret) return hybrid::number_bytes;
    return KemFormat<Inner>::size(role) +
           (role == KemRole::secret_key ? hybrid::secret_tail_bytes : hybrid::number_bytes);
  }

  static void check(KemRole role, std::span<const std::uint8_t> bytes) {
    KemFormat<Inner>::check(role, bytes.first(KemFormat<Inner>::size(role)));
  }
};

template <class InnerParameters>
struct KemCore<hybrid::Parameters<InnerParameters>> {
  using Inner = KemCore<InnerParameters>;
  static constexpr BatchSeed::Label key_label = "bitloom hybrid k keypair";
  static constexpr BatchSeed::Label session_label = "bitloom hybrid k session";

  struct Prepared {
    typename Inner::Prepared inner;
    Byte tail[hybrid::secret_tail_bytes];
  };

  template <class Random>
  static void generate_keys(Byte* public_key, Byte* secret_key, Random& random) {
    Inner::generate_keys(public_key, secret_key, random);
    random(std::span(secret_key + sizes.secret_key, hybrid::number_bytes));
    call_and_wipe_stack<16>([&] {
      hybrid::complete_keys(CallingThread(), 1, sizes, Strings::packed(public_key, 0), Strings::packed(secret_key, 0),
                            &curve::base_table());
    });
  }

  template <class Random>
  static void encapsulate(const Byte* public_key, Byte* ciphertext, Byte* secret, Random& random) {
    Secret<OneSession> session;
    hybrid::write_identity(sizes, public_key, session.identity);
    Inner::encapsulate(public_key, ciphertext, session.kem_secret, random);
    random(std::span<Byte>(session.x25519_key));
    const hybrid::Ingredients parts{&heading,
                                    session.identity,
                                    Strings::shared(session.kem_secret),
                                    whole(ciphertext),
                                    Strings::shared(session.x25519_key),
                                    {}};
    call_and_wipe_stack<16>([&] {
      hybrid::complete_encapsulations(CallingThread(), 1, parts, &curve::base_table(), session.transcripts(),
                                      Strings::packed(secret, hybrid::number_bytes));
    });
  }

  static void prepare(const Byte* secret_key, Prepared& key) {
    Inner::prepare(secret_key, key.inner);
    std::copy_n(secret_key + sizes.secret_key, sizeof key.tail, key.tail);
  }

  static void decapsulate(const Prepared& key, const Byte* ciphertext, Byte* secret) {
    Secret<OneSession> session;
    Inner::decapsulate(key.inner, ciphertext, session.kem_secret);
    call_and_wipe_stack<16>([&] {
      hybrid::combine(CallingThread(), 1,
                      hybrid::received(&heading, key.tail, Strings::shared(session.kem_secret), whole(ciphertext)),
                      session.transcripts(), Strings::packed(secret, hybrid::number_bytes));
    });
  }

  /// The KEM's resident key, with the identity in one more row.
  template <class Space>
  static Matrix<Space> make_resident(Context<Space>& context, const Byte* public_key) {
    const Matrix<Space> inner = Inner::make_resident(context, public_key);
    Matrix<Space> resident(context, inner.rows() + 1, inner.cols());
    copy_words(context, inner.view(), resident.block(0, 0, inner.rows(), inner.cols()));
    Byte identity[hybrid::identity_bytes];
    hybrid::write_identity(sizes, public_key, identity);
    copy_items<Space, Host>(context, reinterpret_cast<Byte*>(resident.view().row(inner.rows())), identity,
                            sizeof identity);
    context.fence();
    return resident;
  }

  static auto keygen_job(const BatchSeed& seed, Port public_keys, Port secret_keys) {
    const auto inner = Inner::keygen_job(seed, {}, {});
    return hybrid::KeygenJob<std::decay_t<decltype(inner)>>{{inner, sizes}, &seed, public_keys, secret_keys};
  }

  static auto encapsulation_job(const BatchSeed& seed, const Stack& key, Port ciphertexts, Port secrets) {
    const auto inner = Inner::encapsulation_job(seed, key.block(0, 0, key.rows - 1, key.cols), {}, {});
    return hybrid::EncapsulationJob<std::decay_t<decltype(inner)>>{
        {{inner, sizes}, &heading, ciphertexts, secrets},
        &seed,
        reinterpret_cast<const Byte*>(key.row(0, key.rows - 1))};
  }

  static auto decapsulation_job(const Prepared* key, Port ciphertexts, Port secrets) {
    const auto inner = Inner::decapsulation_job(&key->inner, {}, {});
    return hybrid::DecapsulationJob<std::decay_t<decltype(inner)>>{{{inner, sizes}, &heading, ciphertexts, secrets},
                                                                   key->tail};
  }

  template <class Space, class Ciphertexts>
  static std::vector<Index> list_malformed(Context<Space>& context, const Ciphertexts& ciphertexts) {
    return Inner::list_malformed(context, ciphertexts);
  }

 private:
  using Format = KemFormat<InnerParameters>;
  static_assert(Format::size(KemRole::shared_secret) == hybrid::number_bytes);
  static constexpr hybrid::Sizes sizes{Format::size(KemRole::public_key), Format::size(KemRole::secret_key),
                                       Format::size(KemRole::ciphertext)};
  static constexpr hybrid::Heading heading{hybrid::Parameters<InnerParameters>::name};

  struct OneSession {
    Byte identity[hybrid::identity_bytes];
    Byte kem_secret[hybrid::number_bytes];
    Byte x25519_key[hybrid::number_bytes];
    Byte transcript[hybrid::Transcripts::bytes_for(sizes)];

    Strings transcripts() { return hybrid::Transcripts::at(transcript, sizes); }
  };

  static Strings whole(const Byte* ciphertext) {
    return Strings::packed(ciphertext, sizes.ciphertext + hybrid::number_bytes);
  }
};

}  // namespace detail

/// `Kem` and X25519 together, as a KEM on the same space with the calls of kem/calls.hpp. Its secret stays hidden while
/// either stands. It keeps the limits of `Kem`: a hybrid of BIKE is still for one use, and a quantum computer leaves
/// only `Kem`. The code has not been audited: read docs/security.md.
template <KemScheme Kem>
class Hybrid
    : public detail::KemCalls<detail::hybrid::Parameters<typename Kem::parameters>, typename Kem::execution_space> {};

}  // namespace bitloom::inline BITLOOM_ISA
