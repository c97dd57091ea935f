// Runs the constant-time code on marked secrets. It starts no Kokkos, which MemorySanitizer could not follow, so
// batches run as the pieces that one host thread takes.
#include "constant_time/instructions.hpp"
#include "constant_time/marks.hpp"
// The library comes second.
#include <algorithm>
#include <array>
#include <string_view>

#include <bitloom/matrix/constant_time.hpp>
#include <bitloom/mceliece.hpp>
#include <bitloom/symmetric.hpp>

#include "support/bytes.hpp"

namespace bitloom::test {
namespace {

using detail::Host;
using detail::Stack;

class SecretRandom {
 public:
  void operator()(std::span<std::uint8_t> bytes) {
    stream_(bytes);
    mark_secret(bytes.data(), bytes.size());
  }

 private:
  SeededRandom stream_{1};
};

/// For a result that the scheme makes public, or that is about to be compared.
void publish(std::span<const std::uint8_t> result) {
  require_secret(result);
  mark_public(result.data(), result.size());
}

template <class Job>
void run_piece(const Job& job, Index count) {
  const detail::SecretWords memory(detail::host_words(job, count));
  detail::run_host_piece(job, memory.data(), 0, count);
}

/// Zeros at first, with rows of whole cache lines.
class PlainMatrix : public Stack {
 public:
  PlainMatrix(Index height, Index width)
      : Stack{nullptr, height, width, detail::round_up(words_for(width), detail::widest_words)},
        words_(height * stride) {
    data = words_.data();
  }

  void flip(Index i, Index j) const { row(0, i)[j / 64] ^= detail::bit_of(j); }
  std::span<std::uint8_t> bytes() { return {reinterpret_cast<std::uint8_t*>(data), words_.size() * sizeof(Word)}; }
  std::span<const std::uint8_t> last_word() const {
    return {reinterpret_cast<const std::uint8_t*>(row(0, rows - 1) + row_words() - 1), sizeof(Word)};
  }

 private:
  std::vector<Word> words_;
};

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

template <class Parameters>
class SchemeCheck {
 public:
  void run() {
    check_key_generation();
    check_single_calls();
    check_batches();
  }

 private:
  using Calls = ClassicMcEliece<Parameters, Host>;
  static constexpr detail::mceliece::Shape shape = detail::mceliece::shape_of<Parameters>;
  static constexpr int m = shape.m;
  static constexpr Index ciphertext_bytes = Calls::Ciphertext::size;
  static constexpr Index secret_bytes = Calls::SharedSecret::size;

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

  void check_single_calls() {
    const SecretKey<Parameters> key(secret_key_);
    const auto prepared = Calls::prepare(key);
    const auto sent = Calls::encapsulate(PublicKey<Parameters>(public_key_), random_);
    publish(sent.ciphertext.bytes());
    require_secret(sent.secret.bytes());
    Bytes ciphertext(sent.ciphertext.bytes().begin(), sent.ciphertext.bytes().end());
    for (const bool genuine : {true, false}) {
      const Ciphertext<Parameters> received(ciphertext);
      for (const auto& secret : {Calls::decapsulate(key, received), Calls::decapsulate(prepared, received)}) {
        require_secret(secret.bytes());
        require((secret == sent.secret) == genuine, "only the genuine ciphertext gives the secret");
      }
      ciphertext.front() ^= 1;
    }
  }

  void check_batches() {
    // More than the widest vector holds.
    constexpr Index count = 9;
    detail::BatchSeed seed{};
    seed.draw("any label with 24 bytes.", random_);
    Bytes ciphertexts(count * ciphertext_bytes);
    Bytes sent(count * secret_bytes);
    const PlainMatrix key = transposed_key();
    run_piece(
        detail::mceliece::EncapsulationJob<m>{
            shape, seed, key, {ciphertexts.data(), ciphertext_bytes}, {sent.data(), secret_bytes}},
        count);
    publish(ciphertexts);
    publish(sent);

    // The first is tampered with, and so is the second, in a padding bit if it has any.
    ciphertexts.front() ^= 1;
    ciphertexts[2 * ciphertext_bytes - 1] ^= 0x80;
    const auto decoder = std::make_unique<detail::mceliece::Decoder<m>>();
    detail::mceliece::prepare_decoder<m>(shape, secret_key_.data(), *decoder);
    Bytes received(sent.size());
    run_piece(
        detail::mceliece::DecapsulationJob<m>{
            shape, decoder.get(), {ciphertexts.data(), ciphertext_bytes}, {received.data(), secret_bytes}},
        count);
    publish(received);
    for (Index i = 0; i < count; ++i) {
      const bool agree =
          std::equal(&sent[i * secret_bytes], &sent[i * secret_bytes] + secret_bytes, &received[i * secret_bytes]);
      require(agree == (i >= 2), "only a batch's genuine ciphertexts give their secrets");
    }

    if constexpr (m == 12) {
      run_piece(detail::mceliece::KeygenJob<m>{shape,
                                               seed,
                                               false,
                                               {public_key_.data(), Calls::PublicKey::size},
                                               {secret_key_.data(), Calls::SecretKey::size}},
                1);
      require_secret(public_key_);
    }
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
void check_scheme() {
  SchemeCheck<Parameters>().run();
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
    Part{"348864", check_scheme<mceliece::P348864>},
    Part{"348864f", check_scheme<mceliece::P348864f>},
    Part{"460896", check_scheme<mceliece::P460896>},
    Part{"6960119f", check_scheme<mceliece::P6960119f>},
    Part{"8192128f", check_scheme<mceliece::P8192128f>},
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
