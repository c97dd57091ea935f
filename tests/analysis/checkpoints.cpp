#include <fstream>
#include <string>

#include "analysis/campaigns.hpp"

namespace bitloom::test {
namespace {

struct WithCheckpoint : ScratchFolder {
  WithCheckpoint() { campaign.checkpoint = folder / "state"; }

  void write(const std::string& text) const { std::ofstream(campaign.checkpoint, std::ios::binary) << text; }

  /// The first version, stopped inside its second point.
  static std::string stored() {
    std::ostringstream text;
    text << std::ifstream(BITLOOM_TEST_FILES "/version-1.checkpoint", std::ios::binary).rdbuf();
    REQUIRE(!text.str().empty());
    return text.str();
  }

  /// The stored text with one change, and a checksum to match.
  static std::string forged(const std::string& from, const std::string& to) {
    std::string text = stored();
    text.replace(text.find(from), from.size(), to).erase(text.find("sha256"));
    std::ostringstream sum;
    for (const int byte : Sha256().absorb(text).digest()) sum << std::hex << byte / 16 << byte % 16;
    return text + "sha256 " + sum.str() + '\n';
  }

  void check_refused(const std::string& text, std::string_view cause) {
    write(text);
    CHECK_REFUSES(FormatError, dfr::run(context, campaign), "cannot resume from", "state", cause);
    CHECK(content_of("state") == text);
    CHECK(file_count() == 1);
  }

  HostContext context;
  dfr::Campaign campaign = small_campaign();
};

}  // namespace

TEST_CASE_FIXTURE(WithCheckpoint, "counts that another process has saved meanwhile are not overwritten") {
  campaign.watch = [&](std::span<const dfr::Point> /*points*/) {
    write(stored());
    return true;
  };
  CHECK_REFUSES(FileError, dfr::run(context, campaign), "another process has changed it");
  CHECK(content_of("state") == stored());
}

TEST_CASE_FIXTURE(WithCheckpoint, "a campaign that is stopped again and again ends with the same counts") {
  campaign.max_failures = 150;
  int calls = 0;
  campaign.watch = [&](std::span<const dfr::Point> /*points*/) { return ++calls % 3 != 0; };
  int runs = 1;
  Points points;
  while (!(points = dfr::run(context, campaign)).back().complete) REQUIRE(++runs < 1000);
  CHECK(runs > 1);
  CHECK(file_count() == 1);
  dfr::Campaign unbroken = small_campaign();
  unbroken.max_failures = campaign.max_failures;
  CHECK((points == dfr::run(context, unbroken)));

  // A finished campaign only reads.
  const auto written = std::filesystem::last_write_time(campaign.checkpoint);
  CHECK((points == dfr::run(context, campaign)));
  CHECK((std::filesystem::last_write_time(campaign.checkpoint) == written));
}

TEST_CASE_FIXTURE(WithCheckpoint, "a campaign that dies has its last round on file") {
  campaign.checkpoint_seconds = 0;
  Points last;
  campaign.watch = [&](std::span<const dfr::Point> points) {
    last.assign(points.begin(), points.end());
    if (points[1].trials > 0) throw Error("the watcher died");
    return true;
  };
  CHECK_REFUSES(Error, dfr::run(context, campaign), "the watcher died");
  campaign.watch = [](std::span<const dfr::Point> /*points*/) { return false; };
  CHECK((dfr::run(context, campaign) == last));
}

TEST_CASE_FIXTURE(WithCheckpoint, "version 1 is read, written the same, and finished with the right counts") {
  write(stored());
  campaign.watch = [](std::span<const dfr::Point> /*points*/) { return false; };
  const Points points = dfr::run(context, campaign);
  CHECK(points[0].complete);
  CHECK(points[1].trials == 250);
  CHECK(points[2].trials == 0);
  CHECK(content_of("state") == stored());
  campaign.watch = {};
  CHECK((dfr::run(context, campaign) == dfr::run(context, small_campaign())));
}

TEST_CASE_FIXTURE(WithCheckpoint, "a checkpoint of another campaign is refused and left untouched") {
  const dfr::Campaign original = campaign;
  const auto check_changed = [&](auto& field, const auto& value, std::string_view line) {
    field = value;
    check_refused(stored(), line);
    campaign = original;
  };
  check_changed(campaign.decoder, dfr::Decoder::bike, "'decoder threshold', not 'decoder bike 1'");
  check_changed(campaign.block_sizes, Indices{331, 401}, "'block-sizes 331 401 523', not 'block-sizes 331 401'");
  check_changed(campaign.weight, 34, "'weight 30', not 'weight 34'");
  check_changed(campaign.errors, 17, "'errors 16'");
  check_changed(campaign.trials, 6000, "'trials 600'");
  check_changed(campaign.seed, 6, "'seed 5'");
  check_changed(campaign.errors_per_key, 1, "'errors-per-key 7'");
  check_changed(campaign.max_failures, 500, "'max-failures 0'");
}

TEST_CASE_FIXTURE(WithCheckpoint, "so is a damaged one") {
  const std::string text = stored();
  for (std::size_t i = 0; i < text.size(); ++i) {
    CAPTURE(i);
    check_refused(text.substr(0, i), "");
    std::string changed = text;
    changed[i] = static_cast<char>(changed[i] ^ 1 << i % 8);
    check_refused(changed, "");
  }
  check_refused("", "not a checkpoint");
  check_refused(text + "more\n", "checksum");
  check_refused(std::string(3 << 20, 'x'), "too large");
  check_refused(forged("checkpoint 1", "checkpoint 2"), "version '2'");
  check_refused(forged("point 401 250", "point 401 601"), "impossible");
  check_refused(forged("point 401 250", "point 401 25"), "impossible");
  check_refused(forged("point 523 0 0", "point 523 5 1"), "impossible");
  check_refused(forged("point 523 0 0", "point 523 x 0"), "impossible");
  check_refused(forged("point 523 0 0", "point 524 0 0"), "malformed");
  check_refused(forged("point 523 0 0\nfailed\n", ""), "malformed");
}

TEST_CASE_FIXTURE(WithCheckpoint, "a checkpoint that cannot be kept stops the campaign before its first trial") {
  bool started = false;
  campaign.watch = [&](std::span<const dfr::Point> /*points*/) { return started = true; };
  campaign.checkpoint = folder / "missing" / "state";
  CHECK_REFUSES(FileError, dfr::run(context, campaign), "cannot write", "missing");
  campaign.checkpoint = folder;
  CHECK_REFUSES(FormatError, dfr::run(context, campaign), "not an ordinary file");
  CHECK(!started);
}

}  // namespace bitloom::test
