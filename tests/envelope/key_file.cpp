#include <doctest/doctest.h>
#include <filesystem>
#include <fstream>
#include <string>
#include <sys/stat.h>
#include <utility>

#include <bitloom/envelope.hpp>
#include <bitloom/mceliece/parameters.hpp>
#include <bitloom/symmetric.hpp>

#include "support/bytes.hpp"
#include "support/heap_watch.hpp"
#include "support/refusal.hpp"
#include "support/scratch_folder.hpp"

namespace envelope_test {

/// A scheme whose keys are shorter than a header, and whose name fills one.
struct Tiny {
  static constexpr std::string_view name = "A-Scheme-Whose-Name-Fills-The-Header+25519";
};

}  // namespace envelope_test

template <>
struct bitloom::detail::KemFormat<envelope_test::Tiny> {
  static constexpr std::size_t size(KemRole /*role*/) { return 32; }
  static void check(KemRole /*role*/, std::span<const std::uint8_t> /*bytes*/) {}
};

namespace envelope_test {
namespace {

namespace fs = std::filesystem;
namespace sets = bitloom::mceliece;
using bitloom::FileError;
using bitloom::FormatError;
using bitloom::load_key;
using bitloom::PublicKey;
using bitloom::save_key;
using bitloom::SecretKey;
using bitloom::detail::OutputFile;
using bitloom::detail::OutputPolicy;
using bitloom::test::Bytes;
using bitloom::test::HeapUse;
using bitloom::test::watch_heap;

using TinyKey = SecretKey<Tiny>;
using SampleKey = SecretKey<sets::P348864>;

static_assert(!bitloom::detail::StorableKey<bitloom::SharedSecret<Tiny>>);

template <class Key>
Key arbitrary_key(std::uint64_t seed) {
  return Key(bitloom::test::drawn_from(bitloom::SeededRandom(seed), Key::size));
}

struct WithKeyFile : bitloom::test::ScratchFolder {
  WithKeyFile() { save_key(path, key); }

  TinyKey load_from(const std::string& content) const {
    fs::remove(folder / "other");  // some file systems sync a file that is truncated
    std::ofstream(folder / "other", std::ios::binary) << content;
    return load_key<TinyKey>(folder / "other");
  }

  TinyKey key = arbitrary_key<TinyKey>(1);
  fs::path path = folder / "key";
};

}  // namespace

// The sample holds the secret key of the first known answer, which is public knowledge.
TEST_CASE_FIXTURE(WithKeyFile, "a version 1 file is still read, and written the same") {
  const auto sample = load_key<SampleKey>(KEY_SAMPLES "version-1.sec");
  const auto digest = bitloom::Sha256().absorb(sample.bytes()).digest();
  CHECK(bitloom::test::hex(Bytes(digest.begin(), digest.end())) ==
        "134a915cd07f3b131763e5beb0c92cb9d638b77f0ee7b5559651664aba2117ed");
  save_key(folder / "again", sample);
  fs::copy_file(KEY_SAMPLES "version-1.sec", folder / "sample");
  CHECK((content_of("again") == content_of("sample")));
}

TEST_CASE_FIXTURE(WithKeyFile, "keys come back as they were saved") {
  CHECK((load_key<TinyKey>(path) == key));
  const auto large = arbitrary_key<PublicKey<sets::P8192128f>>(2);
  save_key(folder / "large", large);
  CHECK((load_key<PublicKey<sets::P8192128f>>(folder / "large") == large));
  CHECK(content_of("large").substr(0, 64) == "bitloom-key 1 public Classic-McEliece-8192128f                 \n");
}

TEST_CASE_FIXTURE(WithKeyFile, "another role or scheme is refused, even if the length fits") {
  CHECK_REFUSES(FormatError, load_key<PublicKey<Tiny>>(path), path.string(), "secret key, but", "public key is needed");
  CHECK_REFUSES(FormatError, load_key<SecretKey<sets::P348864f>>(KEY_SAMPLES "version-1.sec"), "348864 secret",
                "348864f secret");

  std::string relabelled = content_of("key");
  relabelled.replace(relabelled.find("secret"), 6, "public");
  std::ofstream(folder / "relabelled", std::ios::binary) << relabelled;
  CHECK_REFUSES(FormatError, load_key<PublicKey<Tiny>>(folder / "relabelled"), "checksum");
}

TEST_CASE_FIXTURE(WithKeyFile, "every changed bit and every cut is refused") {
  const std::string whole = content_of("key");
  REQUIRE((load_from(whole) == key));
  for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
    std::string changed = whole;
    changed[bit / 8] = static_cast<char>(changed[bit / 8] ^ 1 << bit % 8);
    CHECK_REFUSES(FormatError, load_from(changed), bit / 8 < 64 ? "other: " : "checksum does not match");
  }
  for (std::size_t length = 1; length < whole.size(); ++length) {
    CHECK_REFUSES(FormatError, load_from(whole.substr(0, length)), length < 12 ? "not a bitloom key" : "cut short");
  }
  CHECK_REFUSES(FormatError, load_from(""), "empty");
  CHECK_REFUSES(FormatError, load_from(whole + '\n'), "goes on past its 128 bytes");
  CHECK_REFUSES(FormatError, load_from(whole.substr(0, 63) + '\r' + whole.substr(63)), "header is damaged");
}

TEST_CASE_FIXTURE(WithKeyFile, "a later version is named, whatever follows its number") {
  CHECK_REFUSES(FormatError, load_from("bitloom-key 2\n"), "format version 2", "later release");
  CHECK_REFUSES(FormatError, load_from("bitloom-key 10 " + std::string(200, '\xff')), "format version 10");
}

TEST_CASE_FIXTURE(WithKeyFile, "an intact file must still hold a well-formed key") {
  using Padded = PublicKey<sets::P6960119>;
  std::ofstream out(folder / "padded", std::ios::binary);
  bitloom::detail::write_key_file(out, {"Classic-McEliece-6960119", false}, Bytes(Padded::size, 0xff));
  out.close();
  CHECK_REFUSES(FormatError, load_key<Padded>(folder / "padded"), "padded: ", "padding bits");
}

TEST_CASE_FIXTURE(WithKeyFile, "a long input is refused without being held") {
  fs::resize_file(path, 1 << 24);
  const HeapUse use = watch_heap(key.bytes(), [&] {
    CHECK_REFUSES(FormatError, load_key<TinyKey>(path), "goes on past");
    CHECK_REFUSES(FormatError, load_key<TinyKey>("/dev/zero"), "not a bitloom key file");
  });
  CHECK(use.largest_request > 0);
  CHECK(use.largest_request < 1 << 16);
}

TEST_CASE_FIXTURE(WithKeyFile, "no freed buffer keeps a secret key") {
  const auto sample = arbitrary_key<SampleKey>(3);
  const auto secret = sample.bytes().first(32);
  const HeapUse careful = watch_heap(secret, [&] {
    save_key(folder / "sample", sample);
    CHECK((load_key<SampleKey>(folder / "sample") == sample));
    fs::resize_file(folder / "sample", 1000);
    CHECK_REFUSES(FormatError, load_key<SampleKey>(folder / "sample"), "cut short");
  });
  CHECK(careful.blocks_freed_with_secret == 0);
  const HeapUse careless = watch_heap(secret, [&] { CHECK(content_of("sample").size() == 1000); });
  CHECK(careless.blocks_freed_with_secret > 0);
}

TEST_CASE_FIXTURE(WithKeyFile, "a secret file has mode 0600 whatever the umask, and a public one follows it") {
  for (const mode_t mask : {0, 0277}) {
    const fs::path secret = folder / ("secret" + std::to_string(mask));
    const fs::path open = folder / ("public" + std::to_string(mask));
    const mode_t before = umask(mask);
    save_key(secret, key);
    save_key(open, arbitrary_key<PublicKey<Tiny>>(2));
    umask(before);
    CHECK(static_cast<mode_t>(fs::status(secret).permissions()) == 0600);
    CHECK(static_cast<mode_t>(fs::status(open).permissions()) == (0666 & ~mask));
  }
}

TEST_CASE_FIXTURE(WithKeyFile, "a save that is refused changes nothing") {
  auto other = arbitrary_key<TinyKey>(2);
  fs::create_symlink("key", folder / "link");
  CHECK_REFUSES(FileError, save_key(path, other), path.string(), "never overwritten");
  CHECK_REFUSES(FileError, save_key(folder / "link", other), "never overwritten");
  CHECK_REFUSES(FileError, save_key(path, arbitrary_key<PublicKey<Tiny>>(2)), "never overwritten");
  CHECK_REFUSES(FileError, save_key("/dev/null", other), "new, ordinary file");
  CHECK_REFUSES(FileError, save_key(folder / "absent" / "key", other), "No such file");
  const TinyKey taken = std::move(other);
  // NOLINTNEXTLINE(bugprone-use-after-move): that is the mistake to catch
  CHECK_REFUSES(bitloom::ArgumentError, save_key(folder / "moved", other), "moved from");
  CHECK((load_key<TinyKey>(path) == key));
  CHECK(file_count() == 2);
}

TEST_CASE_FIXTURE(WithKeyFile, "a file that appears meanwhile is kept, and neither of a pair stays") {
  for (const char* rival : {"first", "second"}) {
    OutputFile first(folder / "first", OutputPolicy::secret);
    OutputFile second(folder / "second", OutputPolicy::keep_existing);
    std::ofstream(folder / rival) << "theirs";
    CHECK_REFUSES(FileError, first.commit_with(second), rival, "never overwritten");
    CHECK(content_of(rival) == "theirs");
    fs::remove(folder / rival);
    CHECK_FALSE(fs::exists(folder / "first"));
    CHECK_FALSE(fs::exists(folder / "second"));
  }
  CHECK(file_count() == 1);
}

TEST_CASE_FIXTURE(WithKeyFile, "a key that cannot be read is named, with the cause") {
  CHECK_REFUSES(FileError, load_key<TinyKey>(folder / "absent"), "absent: No such file");
  CHECK_REFUSES(FileError, load_key<TinyKey>(folder), "Is a directory");
}

}  // namespace envelope_test
