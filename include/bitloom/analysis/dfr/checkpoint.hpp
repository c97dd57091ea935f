// The counts of a campaign as a file. docs/failure-rates.md specifies the format.
#pragma once

#include <algorithm>
#include <filesystem>
#include <sstream>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include <bitloom/analysis/dfr/shape.hpp>
#include <bitloom/io/input_file.hpp>
#include <bitloom/io/output_file.hpp>
#include <bitloom/io/tokens.hpp>
#include <bitloom/symmetric/sha256.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::dfr {

class Checkpoint {
 public:
  Checkpoint(const Campaign& campaign, const std::string& decoder) : campaign_(campaign) {
    heading_ = std::string(first_line) + "decoder " + decoder + '\n' + line("block-sizes", campaign.block_sizes) +
               line("weight", {campaign.weight}) + line("errors", {campaign.errors}) +
               line("trials", {campaign.trials}) + "seed " + std::to_string(campaign.seed) + '\n' +
               line("errors-per-key", {campaign.errors_per_key}) + line("max-failures", {campaign.max_failures});
  }

  /// All that the counts depend on.
  const std::string& heading() const { return heading_; }

  std::string text_of(const std::vector<Point>& points) const {
    std::string text = heading_;
    for (const Point& point : points) {
      text += line("point", {point.block_size, point.trials, point.failures}) + line("failed", point.failed_trials);
    }
    return text + last_line(text);
  }

  /// Throws FormatError unless the text is a whole checkpoint of this campaign.
  std::vector<Point> points_in(const std::string& text) const {
    if (!text.starts_with(magic)) refuse("it is not a checkpoint");
    const std::size_t last = text.rfind('\n', text.size() - 2) + 1;
    if (!text.starts_with(first_line) && last > 0) {
      refuse("it has version " + excerpt(text.substr(magic.size(), text.find('\n') - magic.size())) +
             ", and this release reads only version 1");
    }
    if (text.substr(last) != last_line(text.substr(0, last))) refuse("it is damaged: its checksum does not match");

    std::istringstream lines(text);
    std::istringstream expected(heading_);
    for (std::string ours, theirs; std::getline(expected, ours);) {
      if (std::getline(lines, theirs) && theirs == ours) continue;
      if (excerpt(theirs) == excerpt(ours)) refuse("it is of another campaign: it differs in " + excerpt(ours));
      refuse("it is of another campaign: it has " + excerpt(theirs) + ", not " + excerpt(ours));
    }
    std::vector<Point> points;
    for (const Index block_size : campaign_.block_sizes) {
      const std::vector<Index> counts = numbers_in_line(lines);
      if (counts.size() != 3) break;
      points.push_back({block_size, counts[1], counts[2], numbers_in_line(lines)});
      points.back().complete = is_complete(campaign_, points.back());
      if (!is_possible(points.back())) refuse("it is damaged: its counts are impossible");
    }
    if (points.size() != campaign_.block_sizes.size() || text_of(points) != text) {
      refuse("it is damaged: its points are malformed");
    }
    return points;
  }

  /// The text of the campaign's file, or that of a new campaign if there is none.
  std::string load() const {
    std::error_code unreachable;
    const auto status = std::filesystem::status(campaign_.checkpoint, unreachable);
    if (campaign_.checkpoint.empty() || status.type() == std::filesystem::file_type::not_found) {
      std::vector<Point> points(campaign_.block_sizes.size());
      for (std::size_t i = 0; i < points.size(); ++i) points[i].block_size = campaign_.block_sizes[i];
      return text_of(points);
    }
    if (!unreachable && !std::filesystem::is_regular_file(status)) refuse("it is not an ordinary file");
    InputFile file(campaign_.checkpoint);
    if (file.length() > most_bytes) refuse("it is too large to be a checkpoint");
    std::vector<std::uint8_t> bytes(file.length().value_or(0));
    return {bytes.begin(), bytes.begin() + file.read(bytes)};
  }

  /// Throws FileError if the file no longer holds the `earlier` counts, as when the same job runs twice.
  void replace(const std::vector<Point>& earlier, const std::vector<Point>& points) const {
    if (campaign_.checkpoint.empty()) return;
    if (std::error_code absent; std::filesystem::exists(campaign_.checkpoint, absent) && load() != text_of(earlier)) {
      throw FileError("cannot write " + campaign_.checkpoint.string() + ": another process has changed it");
    }
    OutputFile file(campaign_.checkpoint);
    file.stream() << text_of(points);
    file.commit();
  }

 private:
  static constexpr std::string_view magic = "bitloom-dfr-checkpoint ";
  static constexpr std::string_view first_line = "bitloom-dfr-checkpoint 1\n";
  static constexpr Index most_bytes = Index{1} << 21;

  static std::string line(std::string text, const std::vector<Index>& numbers) {
    for (const Index number : numbers) (text += ' ') += std::to_string(number);
    return text + '\n';
  }

  static std::string last_line(const std::string& before) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text = "sha256 ";
    for (const std::uint8_t byte : Sha256().absorb(before).digest()) text += {digits[byte >> 4], digits[byte & 15]};
    return text + '\n';
  }

  /// Those after the line's first word. The caller finds any other fault by writing the text again.
  static std::vector<Index> numbers_in_line(std::istream& lines) {
    std::string text;
    std::getline(lines, text);
    std::istringstream words(text);
    std::vector<Index> numbers;
    for (words >> text; words >> text;) numbers.push_back(parse_number<Index>(text).value_or(-1));
    return numbers;
  }

  bool is_possible(const Point& point) const {
    const std::vector<Index>& failed = point.failed_trials;
    return point.failures >= 0 && point.failures <= point.trials && point.trials <= campaign_.trials &&
           (campaign_.max_failures == 0 || point.failures <= campaign_.max_failures) &&
           std::ssize(failed) == std::min(point.failures, recorded_failures) &&
           std::adjacent_find(failed.begin(), failed.end(), std::greater_equal()) == failed.end() &&
           (failed.empty() || (failed.front() >= 0 && failed.back() < point.trials));
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw FormatError("cannot resume from " + campaign_.checkpoint.string() + ": " + cause +
                      "\nhint: it is untouched; to start afresh, name another file");
  }

  const Campaign& campaign_;
  std::string heading_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::dfr
