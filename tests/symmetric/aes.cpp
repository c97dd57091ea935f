// The known answers are NIST's: FIPS 197 (2001), appendix C, and the first two blocks of each example in SP 800-38A,
// appendix F.
#include <algorithm>
#include <numeric>

#include "support/wiping.hpp"
#include "symmetric/calls.hpp"

namespace bitloom::test::aes_test {
namespace {

namespace aes = detail::aes;

unsigned field_product(unsigned a, unsigned b) {
  unsigned product = 0;
  for (int i = 0; i < 8; ++i) product ^= (b >> i & 1) * (a << i);
  for (int i = 6; i >= 0; --i) product ^= (product >> (8 + i) & 1) * (0x11bU << i);
  return product;
}

/// Section 5.1.1.
unsigned sbox_by_definition(unsigned byte) {
  unsigned inverse = 255;
  while (inverse != 0 && field_product(byte, inverse) != 1) --inverse;
  unsigned result = 0x63;
  for (int i = 0; i < 8; ++i) {
    for (const int offset : {0, 4, 5, 6, 7}) result ^= (inverse >> (i + offset) % 8 & 1) << i;
  }
  return result;
}

TEST_CASE("AES: the S-box is the inverse and the affine map, and its inverse undoes it") {
  for (unsigned byte = 0; byte < 256; ++byte) {
    unsigned planes[8];
    for (int b = 0; b < 8; ++b) planes[b] = byte >> b;
    const auto value = [&] {
      unsigned sum = 0;
      for (int b = 0; b < 8; ++b) sum |= (planes[b] & 1) << b;
      return sum;
    };
    aes::sub_bytes(planes);
    CHECK(value() == sbox_by_definition(byte));
    aes::inverse_sub_bytes(planes);
    CHECK(value() == byte);
  }
}

struct Example {
  const char* key;
  const char* ecb;
  const char* cbc;
  const char* ctr;
  const char* of_fips_197;
};

constexpr const char* example_text = "6bc1bee22e409f96e93d7e117393172aae2d8a571e03ac9c9eb76fac45af8e51";
constexpr Example examples[] = {
    {"2b7e151628aed2a6abf7158809cf4f3c", "3ad77bb40d7a3660a89ecaf32466ef97f5d3d58503b9699de785895a96fdbaaf",
     "7649abac8119b246cee98e9b12e9197d5086cb9b507219ee95db113a917678b2",
     "874d6191b620e3261bef6864990db6ce9806f66b7970fdff8617187bb9fffdff", "69c4e0d86a7b0430d8cdb78070b4c55a"},
    {"8e73b0f7da0e6452c810f32b809079e562f8ead2522c6b7b",
     "bd334f1d6e45f25ff712a214571fa5cc974104846d0ad3ad7734ecb3ecee4eef",
     "4f021db243bc633d7178183a9fa071e8b4d9ada9ad7dedf4e5e738763f69145a",
     "1abc932417521ca24f2b0459fe7e6e0b090339ec0aa6faefd5ccc2c6f4ce8e94", "dda97ca4864cdfe06eaf70a0ec0d7191"},
    {"603deb1015ca71be2b73aef0857d77811f352c073b6108d72d9810a30914dff4",
     "f3eed1bdb5d2a03c064b5a7e3db181f8591ccb10d410ed26dc5ba74a31362870",
     "f58c4c04d6e5f1ba779eabfb5f7bfbd69cfc4e967edb808d679f777bc6702c7d",
     "601ec313775789a5b7a7f504bbf3d228f443e3ca4d62b59aca84e990cacaf5c5", "8ea2b7ca516745bfeafc49904b496089"}};

TEST_CASE_TEMPLATE("AES: the published examples, in both directions", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  for (const Example& example : examples) {
    const auto check = [&](const Bytes& key, AesMode forth, AesMode back, const char* iv, const char* plain,
                           const char* cipher) {
      const auto run = [&](AesMode mode, const char* text) {
        const CipherInput input{key, from_hex(iv), Texts::of({from_hex(text)})};
        return hex(run_aes<Space>(context, 8 * std::ssize(key), mode, input, {0, false, true}).bytes);
      };
      CHECK(run(forth, plain) == cipher);
      CHECK(run(back, cipher) == plain);
    };
    Bytes key = from_hex(example.key);
    check(key, AesMode::ecb_encrypt, AesMode::ecb_decrypt, "", example_text, example.ecb);
    check(key, AesMode::cbc_encrypt, AesMode::cbc_decrypt, "000102030405060708090a0b0c0d0e0f", example_text,
          example.cbc);
    check(key, AesMode::ctr, AesMode::ctr, "f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff", example_text, example.ctr);
    std::iota(key.begin(), key.end(), 0);
    check(key, AesMode::ecb_encrypt, AesMode::ecb_decrypt, "", "00112233445566778899aabbccddeeff", example.of_fips_197);
  }
}

template <AesMode mode>
void check_sliced_core(Context<detail::Host>& context, const CipherInput& input) {
  using Cipher = Aes<192, detail::Host>;
  const Placed<detail::Host> ivs(input.nonces);
  for_each_arrangement(context, [&](auto* /*where*/, Arrangement how) {
    const auto sliced =
        run_cipher<Cipher::Key, detail::Host>(input, how, [&](const auto& keys, const auto& in, const auto& out) {
          const detail::Argument messages = detail::input("", in);
          return aes::run_call<aes::Sliced, mode>(context, "", detail::input("", keys),
                                                  detail::input("", ivs.items<Cipher::Iv>()), messages,
                                                  detail::output_like("", messages, out));
        });
    CHECK(same("bytes", sliced.bytes, run_aes<192, detail::Host>(context, mode, input, how).bytes));
  });
}

TEST_CASE("AES: a processor without the instructions gives the same bytes") {
  Context<detail::Host> context;
  const CipherInput input = random_input({16, 0, 160, 17, 128, 16400, 48, 32, 1024, 112, 144}, 24, 16);
  check_sliced_core<AesMode::ctr>(context, input);
  check_sliced_core<AesMode::cbc_encrypt>(context, input);
  check_sliced_core<AesMode::cbc_decrypt>(context, input);
}

TEST_CASE_TEMPLATE("AES: a partial block fails alone, and its output is left as it is", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  const CipherInput input = random_input({32, 33, 0, 15, 160}, 16, 16);
  for (const AesMode mode : {AesMode::ecb_encrypt, AesMode::ecb_decrypt, AesMode::cbc_encrypt, AesMode::cbc_decrypt}) {
    for_each_arrangement(context, [&]<class Where>(Where* /*where*/, Arrangement how) {
      const CipherOutput output = run_aes<128, Where>(context, mode, input, how);
      CHECK(same(failed(output.statuses, ItemStatus::partial_block), {1, 3}));
      CHECK(output.statuses.failures() == 2);
      CHECK(slice(output.bytes, 32, 48) == (how.in_place ? slice(input.texts.bytes, 32, 48) : Bytes(48, untouched)));
      const CipherInput last{slice(input.keys, how.one_key ? 0 : 64, 16), slice(input.nonces, 64, 16),
                             Texts::of({input.texts[4]})};
      CHECK(slice(output.bytes, 80, 160) == run_aes<128, Where>(context, mode, last, how).bytes);
    });
  }
}

TEST_CASE_TEMPLATE("AES: more keys than a piece holds, and none stays in work space", Space, BITLOOM_TEST_SPACES) {
  Context<Space> context;
  const Index count = detail::on_host<Space> ? (1 << 14) + 3 : (1 << 17) + 3;
  const CipherInput input = random_input(Indices(count, 16), 16, 16);
  const Bytes all = run_aes<128, Space>(context, AesMode::ctr, input, {0, true, false}).bytes;
  CHECK(workspace_is_wiped(context));
  const CipherInput last{slice(input.keys, 16 * count - 16, 16), slice(input.nonces, 16 * count - 16, 16),
                         Texts::of({input.texts[count - 1]})};
  CHECK(slice(all, 16 * count - 16, 16) == run_aes<128, Space>(context, AesMode::ctr, last, {0, true, true}).bytes);
  CHECK(workspace_is_wiped(context));
}

}  // namespace
}  // namespace bitloom::test::aes_test
