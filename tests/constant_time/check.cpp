// Runs the constant-time code on marked secrets. It starts no Kokkos, which MemorySanitizer could not follow, so
// batches run as the pieces that one host thread takes.
#include "constant_time/instructions.hpp"
#include "constant_time/marks.hpp"
#include "constant_time/sampler.hpp"
// The library comes second.
#include <algorithm>
#include <array>
#include <string_view>

#include <bitloom/algebra/ring_jobs.hpp>
#include <bitloom/bike.hpp>
#include <bitloom/envelope/hybrid.hpp>
#include <bitloom/matrix/constant_time.hpp>
#include <bitloom/mceliece.hpp>

#include "constant_time/ciphers.hpp"
#include "constant_time/curve.hpp"
#include "constant_time/kem.hpp"
#include "constant_time/key_file.hpp"

namespace bitloom::test {
namespace {

template <class Core>
void check_product() {
  SecretRandom random;
  PlainMatrix a(70, 300);
  PlainMatrix b(300, 330);
  const PlainMatrix c(70, 330);
  random(a.bytes());
  random(b.bytes());
  const detail::SecretWords memory(Core::work_words(a.rows, a.cols, b.cols) + detail::widest_words);
  for (const detail::Update update : {detail::Update::assign, detail::Update::add}) {
    Core::multiply(a.view<Host>(0), b.view<Host>(0), c.view<Host>(0), update, detail::Arena(memory.data()).take(0));
    require_secret(c.last_word());
  }
}

void check_systematize(Index rows, Index cols) {
  SeededRandom random(1);
  std::array<bool, 2> seen{};
  while (!seen[0] || !seen[1]) {
    PlainMatrix a(rows, cols);
    random(a.bytes());
    mark_secret(a.data, a.bytes().size());
    Word failed = 0;
    run_piece(detail::SystematizeJob{a, &failed}, 1);
    seen.at(detail::declassify(failed) & 1) = true;
    require_secret(a.last_word());
  }
}

void check_matrices() {
  check_product<detail::MaskedCore>();
#if defined(BITLOOM_BACKEND_SIMD) && defined(__AVX2__)
  check_product<detail::simd::ShuffleProduct>();
#endif
  check_product<detail::SecretCore>();
  check_systematize(5, 9);
  check_systematize(333, 1500);
}

template <class Multiplier>
void check_cyclic_product(const Stack& a, const Stack& b, const PlainMatrix& out) {
  using Product = detail::CyclicProduct<Host, Multiplier>;
  constexpr Index plenty_of_words = 1 << 16;
  const detail::SecretWords memory(plenty_of_words);
  mark_public(memory.data(), plenty_of_words * sizeof(Word));
  detail::Arena arena(memory.data());
  const Product product(arena, a.cols);
  const auto rows = detail::Polynomials::in(arena, 3, a.cols);
  require(arena.words() <= plenty_of_words, "the work space is large enough");
  const detail::CallingThread engine;
  detail::take_rows(engine, a, 0, 0, rows.items(0, 1));
  detail::take_rows(engine, b, 0, 0, rows.items(1, 1));
  product(engine, rows.items(0, 1), rows.items(1, 1), rows.items(2, 1));
  detail::give_rows(engine, rows.items(2, 1), out, 0);
  require_secret(out.last_word());
}

void check_ring() {
  SecretRandom random;
  // Each short case of Karatsuba's method, and Newton's steps for the even sizes.
  for (const Index size : {1, 587, 2048, 3001, 4000, 4800, 12323}) {
    PlainMatrix a(1, size);
    PlainMatrix b(1, size);
    random(a.bytes());
    random(b.bytes());
    check_cyclic_product<detail::PortableCarryless>(a, b, PlainMatrix(1, size));
    const PlainMatrix product(1, size);
    run_piece(detail::RingProductJob{a, b, product}, 1);
    require_secret(product.last_word());

    const PlainMatrix inverse(1, size);
    Word defects = 0;
    run_piece(detail::RingInverseJob{a, inverse, &defects}, 1);
    require_secret(inverse.last_word());
    require(word_is_secret(&defects), "the marks reach the test of an inverse");
  }
}

template <class Parameters>
class McElieceCheck {
 public:
  void run() {
    check_key_generation();
    check_single_calls<Calls>(public_key_, secret_key_, random_);
    check_session_pieces<Parameters>(transposed_key(), secret_key_, random_);
    if constexpr (shape.m == 12) check_key_piece<Parameters>(1, random_);
  }

 private:
  using Calls = ClassicMcEliece<Parameters, Host>;
  static constexpr detail::mceliece::Shape shape = detail::mceliece::shape_of<Parameters>;

  void check_key_generation() {
    Calls::generate_keys(public_key_, secret_key_, random_);
    publish(public_key_);
    const std::span<const std::uint8_t> key = secret_key_;
    require_secret(key.first(shape.switches_at()).subspan(detail::mceliece::Shape::polynomial_at()));
    require_secret(key.subspan(shape.rejection_at()));
    // The field is sorted by borrows. A semi-systematic key's swaps mark its ordering again.
    if (marks_follow_carries || shape.semi_systematic) require_secret(key.subspan(shape.switches_at()));
    mark_secret(secret_key_.data(), secret_key_.size());
  }

  /// What a resident public key holds.
  PlainMatrix transposed_key() const {
    const Index skipped = detail::mceliece::first_multiplied_column(shape);
    PlainMatrix key(shape.n - skipped, shape.rows());
    for (Index i = 0; i < shape.rows(); ++i) {
      if (i >= skipped) key.flip(i - skipped, i);
      const std::uint8_t* row = &public_key_[i * shape.key_row_bytes()];
      for (Index j = 0; j < shape.key_cols(); ++j) {
        key.row(0, shape.rows() - skipped + j)[i / 64] |= static_cast<Word>(row[j / 8] >> j % 8 & 1) << i % 64;
      }
    }
    return key;
  }

  SecretRandom random_;
  Bytes public_key_ = Bytes(Calls::PublicKey::size);
  Bytes secret_key_ = Bytes(Calls::SecretKey::size);
};

template <class Parameters>
void check_mceliece() {
  McElieceCheck<Parameters>().run();
}

/// A hybrid's resident key has one more row, which is the end of its secret key.
template <class Calls, class Level>
void check_on_bike(Index extra_rows) {
  using Parameters = typename Calls::parameters;
  SecretRandom random;
  Bytes public_key(Calls::PublicKey::size);
  Bytes secret_key(Calls::SecretKey::size);
  Calls::generate_keys(public_key, secret_key, random);
  publish(public_key);
  require_secret(secret_key);
  mark_secret(secret_key.data(), secret_key.size());
  check_single_calls<Calls>(public_key, secret_key, random);

  PlainMatrix resident(1 + extra_rows, detail::Polynomials::words_of(detail::bike::shape_of<Level>.r) * word_bits);
  std::copy_n(public_key.begin(), PublicKey<Level>::size, resident.bytes().begin());
  if (extra_rows > 0) std::memcpy(resident.row(0, 1), &secret_key.back() + 1 - 64, 64);
  check_session_pieces<Parameters>(resident, secret_key, random);
  check_key_piece<Parameters>(5, random);
}

template <class Level>
void check_bike() {
  check_on_bike<Bike<Level, Host>, Level>(0);
}

void check_hybrid() {
  mark_base_table();
  check_on_bike<Hybrid<Bike<bike::L1, Host>>, bike::L1>(1);
}

/// A byte that the controls leak. It has passed through decapsulation, so the tool must have followed it all the way.
std::uint8_t secret_to_leak() {
  using Parameters = mceliece::P348864;
  const SecretKey<Parameters> key(drawn_from(SecretRandom(), SecretKey<Parameters>::size));
  const Ciphertext<Parameters> ciphertext(drawn_from(SeededRandom(2), Ciphertext<Parameters>::size));
  const auto secret = ClassicMcEliece<Parameters, Host>::decapsulate(key, ciphertext);
  std::fputs("leaking now\n", stderr);
  return secret.bytes().front();
}

void leak_by_branch() {
  if (secret_to_leak() % 2 == 0) std::puts("even");
}

void leak_by_address() {
  const std::array<volatile std::uint8_t, 256> table{};
  // valgrind drops a load whose value is not used.
  require(table[secret_to_leak()] == 0, "the table holds zeros");
}

struct Part {
  std::string_view name;
  void (*run)();
};

constexpr std::array parts{
    Part{"matrices", check_matrices},
    Part{"348864", check_mceliece<mceliece::P348864>},
    Part{"348864f", check_mceliece<mceliece::P348864f>},
    Part{"460896", check_mceliece<mceliece::P460896>},
    Part{"6960119f", check_mceliece<mceliece::P6960119f>},
    Part{"8192128f", check_mceliece<mceliece::P8192128f>},
    Part{"ring", check_ring},
    Part{"bike_l1", check_bike<bike::L1>},
    Part{"bike_l3", check_bike<bike::L3>},
    Part{"bike_l5", check_bike<bike::L5>},
    Part{"aes", check_aes},
    Part{"chacha20_poly1305", check_sealing},
    Part{"hashes", check_hashes},
    Part{"curve", check_curve},
    Part{"hybrid", check_hybrid},
#ifndef BITLOOM_TEST_MEMORY_SANITIZER
    Part{"key_file", check_key_file},
#endif
    Part{"branch", leak_by_branch},
    Part{"address", leak_by_address},
};

}  // namespace
}  // namespace bitloom::test

int main(int argc, char** argv) {
  for (const auto& part : bitloom::test::parts) {
    if (argc != 2 || part.name != argv[1]) continue;
    part.run();
    return 0;
  }
  std::fputs("usage: check_constant_time PART, under valgrind or built with MemorySanitizer\n", stderr);
  return 2;
}
