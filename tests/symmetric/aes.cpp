// The known answers are the example vectors of NIST's FIPS 197 (2001), appendix C.
#include <algorithm>
#include <cstdint>
#include <doctest/doctest.h>
#include <numeric>
#include <string>

#include <bitloom/symmetric.hpp>
#include <bitloom/symmetric/aes.hpp>

#include "support/bytes.hpp"
#include "support/spaces.hpp"

namespace bitloom::test::aes_test {
namespace {

namespace aes = detail::aes;

// nvcc refuses a vector in any KOKKOS_FUNCTION that its device pass instantiates.
#ifdef __CUDA_ARCH__
#define BITLOOM_TEST_LANES std::uint32_t, Word
#else
using WordPair [[gnu::vector_size(16)]] = std::uint64_t;
using HalfWordQuad [[gnu::vector_size(16)]] = std::uint32_t;
#define BITLOOM_TEST_LANES std::uint32_t, Word, WordPair, HalfWordQuad
#endif

unsigned field_product(unsigned a, unsigned b) {
  unsigned product = 0;
  for (int i = 0; i < 8; ++i) product ^= (b >> i & 1) * (a << i);
  for (int i = 6; i >= 0; --i) product ^= (product >> (8 + i) & 1) * (0x11bU << i);
  return product;
}

/// Section 5.1.1.
std::uint8_t sbox_by_definition(std::uint8_t byte) {
  unsigned inverse = 255;
  while (inverse != 0 && field_product(byte, inverse) != 1) --inverse;
  unsigned result = 0x63;
  for (int i = 0; i < 8; ++i) {
    for (const int offset : {0, 4, 5, 6, 7}) result ^= (inverse >> (i + offset) % 8 & 1) << i;
  }
  return static_cast<std::uint8_t>(result);
}

template <class Lane, int KeyBits>
Bytes encrypted(const std::uint8_t* keys, std::size_t key_stride, const std::uint8_t* blocks, std::size_t stride) {
  aes::Cipher<Lane, KeyBits> cipher;
  cipher.set_keys(keys, key_stride);
  aes::State<Lane> state;
  aes::load(state, blocks, stride);
  cipher.encrypt(state);
  Bytes result(sizeof(state));
  aes::store(state, result.data());
  return result;
}

/// The example, in each position in turn, among other keys and blocks.
template <class Lane, int KeyBits>
void check_example(const std::string& expected) {
  constexpr std::size_t key_bytes = KeyBits / 8;
  constexpr std::size_t count = aes::blocks_per_state<Lane>;
  SeededRandom random(KeyBits);
  for (std::size_t k = 0; k < count; ++k) {
    CAPTURE(k);
    Bytes keys = drawn_from(random, count * key_bytes);
    Bytes blocks = drawn_from(random, count * 16);
    std::uint8_t* const key = &keys[k * key_bytes];
    std::iota(key, key + key_bytes, 0);
    for (std::size_t i = 0; i < 16; ++i) blocks[16 * k + i] = static_cast<std::uint8_t>(0x11 * i);
    CHECK(hex(encrypted<Lane, KeyBits>(keys.data(), key_bytes, blocks.data(), 16)).substr(32 * k, 32) == expected);
    CHECK(hex(encrypted<Lane, KeyBits>(key, 0, blocks.data(), 16)).substr(32 * k, 32) == expected);
  }
}

/// Each item encrypts two blocks under the key that follows them.
template <class Space>
struct EncryptPair {
  static constexpr std::size_t item_bytes = 64;
  Kokkos::View<std::uint8_t*, Space> bytes;

  KOKKOS_FUNCTION void operator()(int item) const {
    std::uint8_t* const blocks = &bytes(item * item_bytes);
    aes::Cipher<std::uint32_t, 256> cipher;
    cipher.set_keys(blocks + 32);
    aes::State<std::uint32_t> state;
    aes::load(state, blocks);
    cipher.encrypt(state);
    aes::store(state, blocks);
  }
};

TEST_CASE_TEMPLATE("AES: the S-box is the inverse and the affine map", Lane, BITLOOM_TEST_LANES) {
  Bytes actual(256);
  std::iota(actual.begin(), actual.end(), 0);
  Bytes expected(256);
  std::transform(actual.begin(), actual.end(), expected.begin(), sbox_by_definition);
  aes::State<Lane> state;
  for (std::size_t first = 0; first < actual.size(); first += sizeof(state)) {
    aes::load(state, &actual[first]);
    aes::sub_bytes(state);
    aes::store(state, &actual[first]);
  }
  CHECK(hex(actual) == hex(expected));
}

TEST_CASE_TEMPLATE("AES: known answers in every position", Lane, BITLOOM_TEST_LANES) {
  check_example<Lane, 128>("69c4e0d86a7b0430d8cdb78070b4c55a");
  check_example<Lane, 192>("dda97ca4864cdfe06eaf70a0ec0d7191");
  check_example<Lane, 256>("8ea2b7ca516745bfeafc49904b496089");
}

TEST_CASE_TEMPLATE("AES: a kernel agrees with the host", Space, BITLOOM_TEST_SPACES) {
  constexpr int items = 40;
  constexpr std::size_t item_bytes = EncryptPair<Space>::item_bytes;
  const Bytes input = drawn_from(SeededRandom(1), items * item_bytes);
  const Kokkos::View<std::uint8_t*, Space> bytes("bytes", input.size());
  const auto mirror = Kokkos::create_mirror_view(bytes);
  std::copy(input.begin(), input.end(), mirror.data());
  Kokkos::deep_copy(bytes, mirror);
  Kokkos::parallel_for("encrypt", Kokkos::RangePolicy<Space>(0, items), EncryptPair<Space>{bytes});
  Kokkos::deep_copy(mirror, bytes);
  for (std::size_t first = 0; first < input.size(); first += item_bytes) {
    const Bytes expected = encrypted<Word, 256>(&input[first + 32], 0, &input[first], 16);
    CHECK(std::equal(expected.begin(), expected.begin() + 32, &mirror(first)));
  }
}

}  // namespace
}  // namespace bitloom::test::aes_test
