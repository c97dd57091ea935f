#include <fstream>
#include <sstream>

#include <bitloom/bike.hpp>
#include <bitloom/ed25519.hpp>
#include <bitloom/envelope.hpp>
#include <bitloom/mceliece.hpp>
#include <bitloom/symmetric.hpp>

#include "kem/items.hpp"
#include "support/refusal.hpp"
#include "support/scratch_folder.hpp"
#include "support/spaces.hpp"

namespace bitloom::test::encryption_test {
namespace {

using Bare = ClassicMcEliece<mceliece::P6960119f, detail::Host>;
using Kem = Hybrid<Bare>;

constexpr std::size_t chunk = 65536;
constexpr std::size_t sealed_chunk = chunk + 16;
constexpr std::size_t header = 20 + 2 + (2 + Kem::name.size() + 2 + Kem::Ciphertext::size + 48) + 32;

const auto& alice() {
  static const auto keys = Kem::generate_keys(SeededRandom(1));
  return keys;
}

std::string text_of(std::size_t length) {
  const Bytes bytes = drawn_from(SeededRandom(length), length);
  return {bytes.begin(), bytes.end()};
}

std::string encrypted(const std::string& text, const std::vector<Recipient>& recipients = {alice().public_key}) {
  std::istringstream in(text);
  std::ostringstream out;
  encrypt_stream(in, out, recipients);
  return out.str();
}

template <class Key = Kem::SecretKey>
std::string decrypted(const std::string& file, const Key& key = alice().secret_key) {
  std::istringstream in(file);
  std::ostringstream out;
  decrypt_stream(in, out, key);
  return out.str();
}

TEST_CASE("encryption: any length comes back, with a tag for each chunk") {
  for (const std::size_t length : {std::size_t{0}, std::size_t{1}, chunk - 1, chunk, chunk + 1, 3 * chunk}) {
    CAPTURE(length);
    const std::string file = encrypted(text_of(length));
    CHECK(file.size() == header + length + 16 * std::max<std::size_t>(1, (length + chunk - 1) / chunk));
    CHECK(decrypted(file) == text_of(length));
  }
  CHECK(encrypted("same").substr(header) != encrypted("same").substr(header));
}

TEST_CASE("encryption: a reader written from the manual opens a file") {
  using Aead = ChaCha20Poly1305<detail::Host>;
  const Bytes file = from_text(encrypted(text_of(chunk + 5)));
  constexpr auto name_bytes = std::ssize(Kem::name);
  CHECK(slice(file, 0, 24 + name_bytes) ==
        from_text(std::string("bitloom-encrypted 1\n\1\0\x20\0", 24) + std::string(Kem::name)));
  const auto secret =
      Kem::decapsulate(alice().secret_key, Kem::Ciphertext(slice(file, 26 + name_bytes, Kem::Ciphertext::size)));
  const auto open = [&](const Bytes& key, const char* nonce, std::ptrdiff_t first, std::ptrdiff_t length) {
    Bytes text = slice(file, first, length);
    CHECK(Aead::open(Aead::Key(key), Aead::Nonce(from_hex(nonce)), text, text,
                     Aead::Tag(slice(file, first + length, 16))));
    return text;
  };
  const Bytes wrapping = squeezed(Shake256().absorb("bitloom file 1 wrap").absorb(secret.bytes()), 32);
  const Bytes file_key = open(wrapping, "000000000000000000000000", header - 80, 32);
  const Bytes derived =
      squeezed(Shake256().absorb("bitloom file 1 payload").absorb(slice(file, 0, header - 32)).absorb(file_key), 64);
  CHECK(slice(derived, 0, 32) == slice(file, header - 32, 32));
  Bytes text = open(slice(derived, 32, 32), "000000000000000000000000", header, chunk);
  append(text, open(slice(derived, 32, 32), "010000000000000000000001", header + sealed_chunk, 5));
  CHECK(text == from_text(text_of(chunk + 5)));
}

TEST_CASE("encryption: every change, cut and extension is noticed") {
  const std::string small = encrypted("a short text");
  for (std::size_t i = 0; i < small.size(); ++i) {
    CAPTURE(i);
    std::string changed = small;
    changed[i] = static_cast<char>(changed[i] ^ 1 << i % 8);
    CHECK_THROWS_AS(decrypted(changed), DecryptionError);
    if (i % 7 == 0 || i >= header) CHECK_THROWS_AS(decrypted(small.substr(0, i)), DecryptionError);
  }
  const std::string file = encrypted(text_of(3 * chunk));
  const auto part = [&](std::size_t number) { return file.substr(header + number * sealed_chunk, sealed_chunk); };
  const std::string front = file.substr(0, header);
  CHECK_REFUSES(DecryptionError, decrypted(front + part(0) + part(1)), "cut short", "chunk 2");
  CHECK_REFUSES(DecryptionError, decrypted(front + part(1) + part(0) + part(2)), "chunk 1");
  CHECK_REFUSES(DecryptionError, decrypted(front + part(0) + part(2)), "chunk 2");
  CHECK_REFUSES(DecryptionError, decrypted(file + '\n'), "extended", "chunk 3");
  CHECK_REFUSES(DecryptionError, decrypted(file + part(2)), "chunk 3");
  CHECK_REFUSES(DecryptionError, decrypted(small.substr(0, header) + file.substr(header)), "chunk 1");
}

TEST_CASE("encryption: what is not ours is named") {
  const std::string rest = encrypted("text").substr(20);
  CHECK_REFUSES(DecryptionError, decrypted(""), "empty");
  CHECK_REFUSES(DecryptionError, decrypted("Dear Alice,"), "not a file that bitloom has encrypted");
  CHECK_REFUSES(DecryptionError, decrypted("bitloom-key 1 public BIKE-L1"), "a key file");
  CHECK_REFUSES(DecryptionError, decrypted("bitloom-encrypted 2\n" + rest), "version 2", "later release");
  CHECK_REFUSES(DecryptionError, decrypted("bitloom-encrypted 1\r\n" + rest), "line ends");
}

TEST_CASE("encryption: each recipient opens the file, and nobody else") {
  const auto bob = Bare::generate_keys(SeededRandom(2));
  const auto carol = Kem::generate_keys(SeededRandom(3));
  const std::string file = encrypted("to all", {carol.public_key, bob.public_key, alice().public_key});
  CHECK(decrypted(file) == "to all");
  CHECK(decrypted(file, bob.secret_key) == "to all");
  CHECK(decrypted(file, carol.secret_key) == "to all");
  std::string changed = file;
  changed[header - 40] ^= 1;
  CHECK_REFUSES(DecryptionError, decrypted(changed), "header has been changed");

  const std::string private_file = encrypted("to one");
  CHECK_REFUSES(DecryptionError, decrypted(private_file, carol.secret_key), "not encrypted to this key");
  CHECK_REFUSES(DecryptionError, decrypted(private_file, bob.secret_key), "a Classic-McEliece-6960119f+X25519 key",
                "a Classic-McEliece-6960119f key");
  CHECK_REFUSES(ArgumentError, encrypted("", {}), "from 1 to 1024 recipients, not 0");
  CHECK_REFUSES(ArgumentError, encrypted("", std::vector<Recipient>(1025, bob.public_key)), "not 1025");
  CHECK_REFUSES(ArgumentError, encrypted("", {Bike<bike::L1>::generate_keys().public_key}),
                "BIKE-L1 key pair is for one use");
  CHECK_REFUSES(ArgumentError, encrypted("", {alice().public_key, Hybrid<Bike<bike::L1>>::generate_keys().public_key}),
                "one use");
}

TEST_CASE_FIXTURE(ScratchFolder, "encryption: a file appears whole or not at all") {
  std::ofstream(folder / "plain", std::ios::binary) << text_of(2 * chunk + 1);
  encrypt_file(folder / "plain", folder / "sealed", {alice().public_key});
  decrypt_file(folder / "sealed", folder / "opened", alice().secret_key);
  CHECK(content_of("opened") == content_of("plain"));

  std::ofstream(folder / "sealed", std::ios::app) << 'x';
  std::ofstream(folder / "opened") << "kept";
  CHECK_REFUSES(DecryptionError, decrypt_file(folder / "sealed", folder / "opened", alice().secret_key),
                "sealed: ", "chunk 3");
  CHECK_REFUSES(DecryptionError, decrypt_file(folder / "sealed", folder / "new", alice().secret_key), "chunk 3");
  CHECK_REFUSES(FileError, encrypt_file(folder / "absent", folder / "new", {alice().public_key}), "cannot read",
                "absent");
  CHECK_REFUSES(FileError, encrypt_file(folder, folder / "new", {alice().public_key}), "cannot read", "directory");
  CHECK(content_of("opened") == "kept");
  CHECK(file_count() == 3);

  std::ifstream absent(folder / "absent");
  std::ifstream unreadable(folder);
  std::istringstream in("text");
  std::ofstream closed;
  std::ostringstream out;
  CHECK_REFUSES(FileError, encrypt_stream(absent, out, {alice().public_key}), "cannot read the input stream");
  CHECK_REFUSES(FileError, encrypt_stream(unreadable, out, {alice().public_key}), "cannot read the input stream");
  CHECK_REFUSES(FileError, encrypt_stream(in, closed, {alice().public_key}), "cannot write the output stream");
}

TEST_CASE("encryption: a file and keys of format version 1 still open") {
  std::ostringstream file;
  file << std::ifstream(KEY_SAMPLES "version-1.encrypted", std::ios::binary).rdbuf();
  CHECK(decrypted(file.str(), load_key<Kem::SecretKey>(KEY_SAMPLES "hybrid-version-1.sec")) == "Format version 1.\n");
  const auto signer = load_key<Ed25519<>::SecretKey>(KEY_SAMPLES "ed25519-version-1.sec");
  CHECK(Ed25519<>::verify(load_key<Ed25519<>::PublicKey>(KEY_SAMPLES "ed25519-version-1.pub"), {},
                          Ed25519<>::sign(signer, {})));
}

}  // namespace
}  // namespace bitloom::test::encryption_test
