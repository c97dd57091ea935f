#include <doctest/doctest.h>
#include <filesystem>
#include <fstream>
#include <string>
#include <utility>

#include <bitloom/bike/parameters.hpp>
#include <bitloom/envelope.hpp>
#include <bitloom/qc_mdpc/scheme.hpp>
#include <bitloom/symmetric.hpp>

#include "support/bytes.hpp"
#include "support/heap_watch.hpp"
#include "support/refusal.hpp"
#include "support/scratch_folder.hpp"

namespace bitloom::test {
namespace {

constexpr const char* public_sample = KEY_SAMPLES "qc-mdpc-version-1.pub";
constexpr const char* secret_sample = KEY_SAMPLES "qc-mdpc-version-1.sec";

qc_mdpc::KeyPair sample_keys() { return QcMdpc<detail::Host>::generate_keys({3, 101, 15, 2}, SeededRandom(1)); }

struct WithForgedFile : ScratchFolder {
  /// A file with a true checksum around whatever it is given.
  std::filesystem::path forged(const detail::KeyLabel& label, const Bytes& key) const {
    std::filesystem::remove(folder / "forged");
    std::ofstream out(folder / "forged", std::ios::binary);
    detail::write_key_file(out, label, key);
    return folder / "forged";
  }
};

}  // namespace

TEST_CASE_FIXTURE(ScratchFolder, "version 1 files of QC-MDPC keys are still read, and written the same") {
  const qc_mdpc::KeyPair keys = sample_keys();
  CHECK((load_key<qc_mdpc::PublicKey>(public_sample) == keys.public_key));
  CHECK((load_key<qc_mdpc::SecretKey>(secret_sample) == keys.secret_key));
  save_key(folder / "public", keys.public_key);
  save_key(folder / "secret", keys.secret_key);
  // An absolute path leaves the folder.
  CHECK((content_of("public") == content_of(public_sample)));
  CHECK((content_of("secret") == content_of(secret_sample)));
  CHECK(content_of("secret").starts_with("bitloom-key 1 secret QC-MDPC-3-101-15-2 "));
  CHECK(static_cast<int>(std::filesystem::status(folder / "secret").permissions()) == 0600);
}

TEST_CASE_FIXTURE(ScratchFolder, "a key that takes several steps to read comes back whole") {
  const qc_mdpc::Parameters parameters(2, Index{1} << 26, 2, 1);
  const qc_mdpc::PublicKey key(parameters, drawn_from(SeededRandom(1), std::size_t{1} << 23));
  save_key(folder / "large", key);
  CHECK((load_key<qc_mdpc::PublicKey>(folder / "large") == key));
}

TEST_CASE_FIXTURE(WithForgedFile, "a QC-MDPC key's file must have its role, possible parameters and a sound key") {
  using Public = qc_mdpc::PublicKey;
  using Secret = qc_mdpc::SecretKey;
  CHECK_REFUSES(FormatError, load_key<Public>(secret_sample), "secret key, but", "public key is needed");
  CHECK_REFUSES(FormatError, load_key<Secret>(public_sample), "public key, but", "secret key is needed");
  CHECK_REFUSES(FormatError, load_key<Secret>(KEY_SAMPLES "version-1.sec"), "McEliece", "a QC-MDPC key is needed");
  CHECK_REFUSES(FormatError, load_key<PublicKey<bike::L1>>(public_sample), "QC-MDPC-3-101-15-2", "BIKE-L1");
  CHECK_REFUSES(FormatError, load_key<Public>(forged({"QC-MDPC-7", false}, {})), "forged: ", "names no QC-MDPC");
  CHECK_REFUSES(FormatError, load_key<Public>(forged({"QC-MDPC-1-11-2-1", false}, {})), "at least 2 blocks");
  CHECK_REFUSES(FormatError, load_key<Public>(forged({"QC-MDPC-2-11-2-1", false}, {0, 8})), "padding");
  CHECK_REFUSES(FormatError, load_key<Public>(forged({"QC-MDPC-2-11-2-1", false}, Bytes(3))), "goes on past");
  CHECK_REFUSES(FormatError, load_key<Secret>(forged({"QC-MDPC-2-11-2-1", true}, Bytes(8, 1))), "below 11");
}

TEST_CASE_FIXTURE(WithForgedFile, "a header that claims a huge key gets little memory") {
  const Bytes key(100, 1);
  const HeapUse use = watch_heap(key, [&] {
    CHECK_REFUSES(FormatError, load_key<qc_mdpc::PublicKey>(forged({"QC-MDPC-2-1000000007-2-1", false}, Bytes(9))),
                  "cut short", "125000097 bytes");
    CHECK_REFUSES(FormatError, load_key<qc_mdpc::SecretKey>(forged({"QC-MDPC-2-1000000007-2000000002-1", true}, {})),
                  "cut short", "8000000104 bytes");
  });
  CHECK(use.largest_request > 0);
  CHECK(use.largest_request < 1 << 22);
}

TEST_CASE_FIXTURE(ScratchFolder, "no freed buffer keeps a QC-MDPC secret key") {
  const qc_mdpc::KeyPair keys = sample_keys();
  const auto secret = keys.secret_key.bytes().first(32);
  const HeapUse careful = watch_heap(secret, [&] {
    qc_mdpc::SecretKey key = sample_keys().secret_key;
    save_key(folder / "secret", key);
    key = load_key<qc_mdpc::SecretKey>(folder / "secret");
    CHECK((key == keys.secret_key));
  });
  CHECK(careful.blocks_freed_with_secret == 0);
  const HeapUse careless = watch_heap(secret, [&] { CHECK(content_of("secret").size() == 156); });
  CHECK(careless.blocks_freed_with_secret > 0);
}

TEST_CASE_FIXTURE(ScratchFolder, "a QC-MDPC key that has been moved from is not saved") {
  qc_mdpc::KeyPair keys = sample_keys();
  const qc_mdpc::KeyPair taken = std::move(keys);
  // NOLINTBEGIN(bugprone-use-after-move): that is the mistake under test
  CHECK_REFUSES(ArgumentError, save_key(folder / "public", keys.public_key), "moved from");
  CHECK_REFUSES(ArgumentError, save_key(folder / "secret", keys.secret_key), "moved from");
  // NOLINTEND(bugprone-use-after-move)
  CHECK(file_count() == 0);
}

}  // namespace bitloom::test
