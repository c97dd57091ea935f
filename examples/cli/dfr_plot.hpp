// A campaign's rates against block size, as SVG. All its text is the program's own, so none needs escaping.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ostream>
#include <string>
#include <vector>

#include "dfr_published.hpp"
#include "dfr_results.hpp"

namespace cli {

class RatePlot {
 public:
  RatePlot(std::ostream& out, const CampaignResults& results)
      : out_(out), results_(results), published_(published_counts(results.campaign)) {
    const auto [least, most] = std::ranges::minmax(results.campaign.block_sizes);
    const double span = std::max(static_cast<double>(most - least), 20.0);
    least_size_ = std::max(0.0, static_cast<double>(least) - 0.06 * span);
    most_size_ = static_cast<double>(most) + (results.fit ? 0.2 : 0.06) * span;
    std::erase_if(published_.points,
                  [&](const Point& point) { return size_of(point) < least_size_ || size_of(point) > most_size_; });
    for (const Point& point : results.points) make_room(point);
    for (const Point& point : published_.points) make_room(point);
    if (results.fit) least_decade_ -= 1;
  }

  void draw() {
    out_ << R"(<svg xmlns="http://www.w3.org/2000/svg" width="760" height="540" viewBox="0 0 760 540")"
         << R"( font-family="sans-serif" font-size="13">)" << "\n<title>" << results_.title() << "</title>\n"
         << R"(<rect width="100%" height="100%" fill="white"/>)" << '\n';
    text(left, 26, "start", results_.title());
    draw_axes();
    if (results_.fit) draw_fit(*results_.fit);
    for (const Point& point : published_.points) draw_point(point, true);
    for (const Point& point : results_.points) draw_point(point, false);
    draw_legend();
    out_ << "</svg>\n";
  }

 private:
  using Point = bitloom::dfr::Point;

  static constexpr double left = 80;
  static constexpr double right = 730;
  static constexpr double top = 44;
  static constexpr double bottom = 410;
  static constexpr double decades_in_bit = std::numbers::ln2 / std::numbers::ln10;
  static constexpr const char* measured_style = R"(stroke="#0b5cad" fill="#0b5cad")";
  static constexpr const char* published_style = R"(stroke="#d1600a" stroke-width="1.5" fill="none")";
  static constexpr const char* fitted_style = R"(stroke="#555")";
  static constexpr const char* extrapolated_style = R"(stroke="#555" stroke-dasharray="5 4")";
  /// Paths that are drawn about the current point.
  static constexpr const char* dot = "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0";
  static constexpr const char* square = "m-6-6h12v12h-12z";
  static constexpr const char* arrow = "m-5 0h10l-5 9z";
  static constexpr const char* dash = "m-12 0h24";

  static double size_of(const Point& point) { return static_cast<double>(point.block_size); }
  static std::string at(double x, double y) { return fixed(x, 1) + ' ' + fixed(y, 1); }

  double x_of(double size) const { return left + (right - left) * (size - least_size_) / (most_size_ - least_size_); }
  double y_of(double decade) const {
    return top + (bottom - top) * (most_decade_ - decade) / (most_decade_ - least_decade_);
  }

  void make_room(const Point& point) {
    const auto [lower, upper] = interval_of(point);
    least_decade_ = std::min(least_decade_, std::floor(std::log10(point.failures > 0 ? lower : upper / 2)));
    most_decade_ = std::max(most_decade_, std::ceil(std::log10(upper)));
  }

  void path(const char* style, const std::string& steps) { out_ << "<path " << style << " d=\"M" << steps << "\"/>\n"; }

  void text(double x, double y, const char* anchor, const std::string& words) {
    out_ << "<text x=\"" << fixed(x, 1) << "\" y=\"" << fixed(y, 1) << "\" text-anchor=\"" << anchor << "\">" << words
         << "</text>\n";
  }

  void draw_axes() {
    constexpr const char* grid = R"(stroke="#e2e2e2")";
    for (auto decade = static_cast<int>(least_decade_); decade <= most_decade_; ++decade) {
      path(grid, at(left, y_of(decade)) + 'H' + fixed(right, 1));
      text(left - 8, y_of(decade) + 4, "end", decade == 0 ? "1" : "1e" + std::to_string(decade));
    }
    int step = 1;
    // 1, 2, 5, 10, 20, ...
    for (int i = 0; step * 9 < most_size_ - least_size_; ++i) step = i % 3 == 1 ? step / 2 * 5 : step * 2;
    for (int size = step * static_cast<int>(std::ceil(least_size_ / step)); size <= most_size_; size += step) {
      path(grid, at(x_of(size), top) + 'V' + fixed(bottom, 1));
      text(x_of(size), bottom + 18, "middle", std::to_string(size));
    }
    path(R"(stroke="black" fill="none")", at(left, top) + 'V' + fixed(bottom, 1) + 'H' + fixed(right, 1));
    text((left + right) / 2, bottom + 38, "middle", "block size r");
    out_ << R"svg(<text transform="translate(22 227) rotate(-90)" text-anchor="middle">failure rate</text>)svg" << '\n';
  }

  /// Whether any of the line between two block sizes lies inside the axes.
  bool draw_line(const bitloom::dfr::Fit& fit, double from, double to, const char* style) {
    if (fit.slope != 0) {
      const double at_bottom = fit.block_size_at(least_decade_ / decades_in_bit);
      const double at_top = fit.block_size_at(most_decade_ / decades_in_bit);
      from = std::max(from, std::min(at_bottom, at_top));
      to = std::min(to, std::max(at_bottom, at_top));
    }
    const auto on_line = [&](double size) { return at(x_of(size), y_of(fit.log2_rate_at(size) * decades_in_bit)); };
    if (from < to) path(style, on_line(from) + 'L' + on_line(to));
    return from < to;
  }

  void draw_fit(const bitloom::dfr::Fit& fit) {
    const auto last = static_cast<double>(fit.most_block_size);
    draw_line(fit, static_cast<double>(fit.least_block_size), last, fitted_style);
    extrapolates_ = draw_line(fit, last, most_size_, extrapolated_style);
  }

  void draw_point(const Point& point, bool published) {
    const auto [lower, upper] = interval_of(point);
    const auto at_rate = [&](double rate) { return at(x_of(size_of(point)), y_of(std::log10(rate))); };
    const char* const style = published ? published_style : measured_style;
    if (point.failures == 0) return path(style, at_rate(upper) + arrow);
    path(style, at_rate(lower) + 'L' + at_rate(upper) + 'M' + at_rate(rate_of(point)) + (published ? square : dot));
  }

  void draw_legend() {
    int entries = 0;
    const auto add = [&](const char* style, const char* mark, const std::string& words) {
      const int row = entries / 2;
      const double x = left + 12 + 320 * (entries++ % 2);
      const double y = bottom + 58 + 18 * row;
      path(style, at(x, y - 4) + mark);
      text(x + 20, y, "start", words);
    };
    add(measured_style, dot, "measured, with its 95% interval");
    if (!published_.points.empty()) add(published_style, square, "published: " + published_.source);
    if (results_.fit) add(fitted_style, dash, "weighted fit");
    if (extrapolates_) add(extrapolated_style, dash, "extrapolation, which ignores the error floor");
    if (std::ranges::count(results_.points, 0, &Point::failures) > 0)
      add(measured_style, arrow, "no failure: upper bound");
    if (results_.campaign.errors_per_key > 1) {
      const std::string trials = std::to_string(results_.campaign.errors_per_key);
      text(left, bottom + 118, "start",
           "Each key served " + trials + " trials, but the intervals assume independence.");
    }
  }

  std::ostream& out_;
  const CampaignResults& results_;
  PublishedCounts published_;
  double least_size_;
  double most_size_;
  double least_decade_ = 0;
  double most_decade_ = -100;
  bool extrapolates_ = false;
};

}  // namespace cli
