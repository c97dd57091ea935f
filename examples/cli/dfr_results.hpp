// A campaign's results as a table, JSON or CSV.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <bitloom/analysis/campaign.hpp>
#include <bitloom/analysis/interval.hpp>
#include <bitloom/interop/failure_fit.hpp>

#include "paragraph.hpp"
#include "report.hpp"

namespace cli {

/// In the order of dfr::Decoder.
inline const std::vector<std::string> decoder_names = {"bike", "bgf-model", "threshold"};

inline std::string digits(double value, std::chars_format format, int precision) {
  std::array<char, 400> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, format, precision).ptr};
}

inline std::string fixed(double value, int decimals) { return digits(value, std::chars_format::fixed, decimals); }
inline std::string rounded(double value, int figures) { return digits(value, std::chars_format::general, figures); }

inline double rate_of(const bitloom::dfr::Point& point) {
  return static_cast<double>(point.failures) / static_cast<double>(point.trials);
}

inline bitloom::dfr::Interval interval_of(const bitloom::dfr::Point& point) {
  return bitloom::dfr::interval(point.failures, point.trials);
}

/// What a trial depends on, apart from its block size and number.
inline void describe_trials(const bitloom::dfr::Campaign& campaign, Report& report) {
  report.add("decoder", decoder_names[static_cast<int>(campaign.decoder)]);
  if (campaign.decoder == bitloom::dfr::Decoder::bike) report.add("level", std::int64_t{campaign.level});
  report.add("weight", campaign.weight);
  report.add("errors", campaign.errors);
  report.add("seed", campaign.seed);
  report.add("errors_per_key", campaign.errors_per_key);
}

struct CampaignResults {
  bitloom::dfr::Campaign campaign;
  /// Each has at least one trial.
  std::vector<bitloom::dfr::Point> points;
  std::optional<bitloom::dfr::Fit> fit = bitloom::dfr::fit(points);

  bool is_bike() const { return campaign.decoder == bitloom::dfr::Decoder::bike; }
  const std::string& decoder() const { return decoder_names[static_cast<int>(campaign.decoder)]; }

  std::string title() const {
    return "Decoder " + decoder() + (is_bike() ? " at level " + std::to_string(campaign.level) : "") +
           ", w = " + std::to_string(campaign.weight) + ", t = " + std::to_string(campaign.errors) + ", seed " +
           std::to_string(campaign.seed);
  }

  /// The failure rate that reusing keys would need: 2^-128 at level 1.
  int wanted_bits() const { return is_bike() ? 96 + 32 * campaign.level : 128; }

  std::optional<double> extrapolated_block_size() const {
    if (!fit || fit->slope >= 0) return std::nullopt;
    return std::ceil(fit->block_size_at(-wanted_bits()));
  }

  std::vector<std::string> notes() const {
    std::vector<std::string> all;
    if (campaign.errors_per_key > 1) {
      all.push_back("Each key served " + std::to_string(campaign.errors_per_key) +
                    " consecutive trials. The intervals assume independence, so they may be too narrow.");
    }
    if (!fit) return all;
    const std::string quality = "chi-square " + rounded(fit->chi_square, 3) +
                                " where a straight line would give about " + std::to_string(fit->points - 2);
    all.push_back("Weighted fit to " + std::to_string(fit->points) + " points: log2(rate) = " +
                  rounded(fit->intercept, 7) + (fit->slope < 0 ? " - " : " + ") + rounded(std::abs(fit->slope), 6) +
                  " r, with " + (fit->points > 2 ? quality : "no point to spare for testing it") + '.');
    if (const std::optional<double> size = extrapolated_block_size()) {
      all.push_back("Extrapolation, not a measurement: that line reaches 2^-" + std::to_string(wanted_bits()) +
                    " at r = " + fixed(*size, 0) +
                    ". Real curves bend, and end in an error floor where the rate falls far more slowly. So the line "
                    "bounds nothing, and is no ground for reusing keys.");
    }
    return all;
  }

  void print_rows(std::ostream& out) const {
    const auto scientific = [](double value) { return digits(value, std::chars_format::scientific, 3); };
    std::vector<std::array<std::string, 6>> rows = {
        {"block size", "trials", "failures", "rate", "95% interval", "first failure"}};
    for (const bitloom::dfr::Point& point : points) {
      const auto [lower, upper] = interval_of(point);
      const bool any = point.failures > 0;
      rows.push_back({std::to_string(point.block_size), std::to_string(point.trials), std::to_string(point.failures),
                      any ? scientific(rate_of(point)) : "0",
                      (any ? scientific(lower) + " to " : "below ") + scientific(upper),
                      any ? "trial " + std::to_string(point.failed_trials.front()) : "none"});
    }
    std::array<std::size_t, 6> widths{};
    for (const auto& row : rows) {
      for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size() + (i == 0 ? 0 : 3));
    }
    for (const auto& row : rows) {
      for (std::size_t i = 0; i < row.size(); ++i) out << std::setw(static_cast<int>(widths[i])) << row[i];
      out << '\n';
    }
  }

  void print_table() const {
    std::cout << title() << "\n\n";
    print_rows(std::cout);
    for (const std::string& note : notes()) print_paragraph(note);
  }

  /// The notes go to standard error, since CSV has no place for them.
  void print_csv() const {
    std::cout << "block_size,trials,failures,rate,lower,upper,decoder,level,weight,errors,seed,errors_per_key\n";
    for (const bitloom::dfr::Point& point : points) {
      const auto [lower, upper] = interval_of(point);
      std::cout << point.block_size << ',' << point.trials << ',' << point.failures << ','
                << rounded(rate_of(point), 10) << ',' << rounded(lower, 10) << ',' << rounded(upper, 10) << ','
                << decoder() << ',' << (is_bike() ? std::to_string(campaign.level) : "") << ',' << campaign.weight
                << ',' << campaign.errors << ',' << campaign.seed << ',' << campaign.errors_per_key << '\n';
    }
    for (const std::string& note : notes()) std::cerr << "note: " << note << '\n';
  }

  Report fit_report(const bitloom::dfr::Fit& line) const {
    Report report;
    report.add("intercept", line.intercept);
    report.add("slope", line.slope);
    report.add("slope_error", line.slope_error);
    report.add("chi_square", line.chi_square);
    report.add("points", line.points);
    if (const std::optional<double> size = extrapolated_block_size()) {
      Report extrapolation;
      extrapolation.add("log2_rate", std::int64_t{-wanted_bits()});
      extrapolation.add("block_size", *size);
      report.add("extrapolation", extrapolation);
    }
    return report;
  }

  void print_json() const {
    std::vector<Report> reports;
    for (const bitloom::dfr::Point& point : points) {
      const auto [lower, upper] = interval_of(point);
      Report& report = reports.emplace_back();
      report.add("block_size", point.block_size);
      report.add("trials", point.trials);
      report.add("failures", point.failures);
      report.add("rate", rate_of(point));
      report.add("lower", lower);
      report.add("upper", upper);
      report.add("confidence", 0.95);
      describe_trials(campaign, report);
      if (fit) report.add("fit", fit_report(*fit));
      report.add("notes", notes());
      report.add("failed_trials", point.failed_trials);
    }
    std::cout << Report::render(reports, true);
  }
};

}  // namespace cli
