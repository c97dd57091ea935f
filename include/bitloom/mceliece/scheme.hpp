// Classic McEliece as a KEM.
#pragma once

#include <vector>

#include <bitloom/kem/calls.hpp>
#include <bitloom/mceliece/decapsulate.hpp>
#include <bitloom/mceliece/keygen.hpp>
#include <bitloom/mceliece/parameters.hpp>
#include <bitloom/mceliece/transposed_key.hpp>

namespace bitloom::inline BITLOOM_ISA {
namespace detail {

template <mceliece::ParameterSet Parameters>
struct KemCore<Parameters> {
  static constexpr mceliece::Shape shape = mceliece::shape_of<Parameters>;
  static constexpr int m = shape.m;
  static constexpr BatchSeed::Label key_label = "bitloom mceliece keypair";
  static constexpr BatchSeed::Label session_label = "bitloom mceliece session";
  using Prepared = mceliece::Decoder<m>;

  template <class Random>
  static void generate_keys(Byte* public_key, Byte* secret_key, Random& random) {
    Secret<BatchSeed> seed;
    seed.draw(key_label, random);
    run_on_calling_thread(mceliece::KeygenJob<m>{
        shape, seed, true, {public_key, shape.public_key_bytes()}, {secret_key, shape.secret_key_bytes()}});
  }

  template <class Random>
  static void encapsulate(const Byte* public_key, Byte* ciphertext, Byte* secret, Random& random) {
    mceliece::encapsulate_one<m>(shape, public_key, ciphertext, secret, random);
  }

  static void prepare(const Byte* secret_key, Prepared& key) { mceliece::prepare_decoder<m>(shape, secret_key, key); }

  static void decapsulate(const Prepared& key, const Byte* ciphertext, Byte* secret) {
    mceliece::decapsulate_one<m>(shape, key, ciphertext, secret);
  }

  template <class Space>
  static Matrix<Space> make_resident(Context<Space>& context, const Byte* public_key) {
    return mceliece::transposed_key(context, shape, public_key);
  }

  static auto keygen_job(const BatchSeed& seed, Port public_keys, Port secret_keys) {
    return mceliece::KeygenJob<m>{shape, seed, false, public_keys, secret_keys};
  }

  static auto encapsulation_job(const BatchSeed& seed, const Stack& key, Port ciphertexts, Port secrets) {
    return mceliece::EncapsulationJob<m>{shape, seed, key, ciphertexts, secrets};
  }

  static auto decapsulation_job(const Prepared* key, Port ciphertexts, Port secrets) {
    return mceliece::DecapsulationJob<m>{shape, key, ciphertexts, secrets};
  }

  template <class Space, class Ciphertexts>
  static std::vector<Index> list_malformed(Context<Space>& context, const Ciphertexts& ciphertexts) {
    const Strings items = Strings::packed(ciphertexts.data(), Ciphertexts::item_type::size);
    return mceliece::list_malformed<typename Ciphertexts::execution_space>(context, shape, items, ciphertexts.count());
  }
};

}  // namespace detail

/// Classic McEliece (round 4), byte for byte and in constant time, with the calls of kem/calls.hpp. The code has not
/// been audited, and the scheme's claimed security levels are in doubt: read docs/security.md.
template <detail::mceliece::ParameterSet Parameters, class Space = Kokkos::DefaultExecutionSpace>
class ClassicMcEliece : public detail::KemCalls<Parameters, Space> {};

}  // namespace bitloom::inline BITLOOM_ISA
