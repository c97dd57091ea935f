// BIKE as a KEM. Each operation is a template, so a program compiles only those that it calls.
#pragma once

#include <cstring>
#include <span>
#include <vector>

#include <bitloom/bike/decapsulate.hpp>
#include <bitloom/bike/encapsulate.hpp>
#include <bitloom/bike/keygen.hpp>
#include <bitloom/bike/parameters.hpp>
#include <bitloom/kem/calls.hpp>

namespace bitloom::inline BITLOOM_ISA {
namespace detail {

template <bike::ParameterSet Level>
struct KemCore<Level> {
  static constexpr bike::Shape shape = bike::shape_of<Level>;
  static_assert(shape.t <= bike::most_slots && shape.d < 1 << hidden_planes);
  static constexpr BatchSeed::Label key_label = "bitloom bike 5.1 keypair";
  static constexpr BatchSeed::Label session_label = "bitloom bike 5.1 session";
  using Prepared = bike::DecodingKey<shape>;

  template <class Random>
  static void generate_keys(Byte* public_key, Byte* secret_key, Random& random) {
    const Secret<bike::Draw> drawn = draw(random);
    run_on_calling_thread(bike::KeygenJob{shape, {&drawn, nullptr}, {public_key, 0}, {secret_key, 0}});
  }

  template <class Random>
  static void encapsulate(const Byte* public_key, Byte* ciphertext, Byte* secret, Random& random) {
    const Secret<bike::Draw> drawn = draw(random);
    const PublicWords key(public_key);
    run_on_calling_thread(bike::EncapsulationJob{shape, {&drawn, nullptr}, key.words, {ciphertext, 0}, {secret, 0}});
  }

  static void prepare(const Byte* secret_key, Prepared& key) {
    call_and_wipe_stack<4>([&] { key.read(secret_key); });
  }

  static void decapsulate(const Prepared& key, const Byte* ciphertext, Byte* secret) {
    run_on_calling_thread(decapsulation_job(&key, {const_cast<Byte*>(ciphertext), 0}, {secret, 0}));
  }

  template <class Space>
  static Matrix<Space> make_resident(Context<Space>& context, const Byte* public_key) {
    const PublicWords key(public_key);
    Matrix<Space> resident(context, 1, 8 * sizeof key.words);
    copy_items<Space, Host>(context, resident.view().data(), key.words, std::ssize(key.words));
    context.fence();
    return resident;
  }

  static auto keygen_job(const BatchSeed& seed, Port public_keys, Port secret_keys) {
    return bike::KeygenJob{shape, {nullptr, &seed}, public_keys, secret_keys};
  }

  static auto encapsulation_job(const BatchSeed& seed, const Stack& key, Port ciphertexts, Port secrets) {
    return bike::EncapsulationJob{shape, {nullptr, &seed}, key.data, ciphertexts, secrets};
  }

  static auto decapsulation_job(const Prepared* key, Port ciphertexts, Port secrets) {
    return bike::DecapsulationJob{shape, {key->positions, key->dense}, key->sigma, ciphertexts, secrets};
  }

  /// Every ciphertext of the right length is well formed.
  template <class Space, class Ciphertexts>
  static std::vector<Index> list_malformed(Context<Space>& /*context*/, const Ciphertexts& /*ciphertexts*/) {
    return {};
  }

 private:
  struct PublicWords {
    explicit PublicWords(const Byte* public_key) { std::memcpy(words, public_key, shape.block_bytes()); }
    Word words[Polynomials::words_of(shape.r)] = {};
  };

  template <class Random>
  static Secret<bike::Draw> draw(Random& random) {
    Secret<bike::Draw> drawn;
    random(std::span(reinterpret_cast<Byte*>(&drawn), sizeof(bike::Draw)));
    return drawn;
  }
};

}  // namespace detail

/// BIKE (specification 5.1), byte for byte and in constant time, with the calls of kem/calls.hpp. USE EACH KEY PAIR
/// ONCE: the scheme's failure rate is extrapolated, not proved. The code has not been audited: read docs/security.md.
template <detail::bike::ParameterSet Level, class Space = Kokkos::DefaultExecutionSpace>
class Bike : public detail::KemCalls<Level, Space> {};

}  // namespace bitloom::inline BITLOOM_ISA
