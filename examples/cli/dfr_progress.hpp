// What a campaign shows while it runs, and how it hears that it should stop.
#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <csignal>
#include <iostream>
#include <span>
#include <string>
#include <sys/ioctl.h>
#include <unistd.h>

#include "dfr_results.hpp"
#include "stopwatch.hpp"

namespace cli {

/// The signal that asked the campaign to stop, or zero. Any thread may get it.
inline std::atomic<int> stop_signal = 0;

/// While it lives, Ctrl-C and a scheduler's SIGTERM end the campaign at its next round. A second Ctrl-C ends it at
/// once.
class StopSignals {
 public:
  StopSignals() {
    handle_with([](int signal) {
      stop_signal = signal;
      std::signal(SIGINT, SIG_DFL);
    });
  }
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;
  ~StopSignals() { handle_with(SIG_DFL); }

 private:
  static void handle_with(void (*handler)(int)) {
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, handler);
  }
};

inline std::string duration_text(double seconds) {
  if (seconds < 100) return fixed(seconds, seconds < 10 ? 1 : 0) + " s";
  if (seconds < 6000) return fixed(seconds / 60, 0) + " min";
  return seconds < 172800 ? fixed(seconds / 3600, 1) + " h" : rounded(seconds / 86400, 4) + " days";
}

class ProgressBar {
 public:
  /// The bar is drawn only on a terminal.
  ProgressBar(const bitloom::dfr::Campaign& campaign, bool wanted)
      : campaign_(campaign), visible_(wanted && isatty(STDERR_FILENO) != 0) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { draw(""); }

  void update(std::span<const bitloom::dfr::Point> points) {
    bitloom::Index done = 0;
    double left = 0;
    for (const bitloom::dfr::Point& point : points) {
      done += point.trials;
      left += trials_left(point);
    }
    const double lap = stopwatch_.lap();
    if (resumed_ < 0) {
      resumed_ = done;
    } else {
      seconds_ += lap;
    }
    fresh_ = done - resumed_;
    const auto current = std::ranges::find(points, false, &bitloom::dfr::Point::complete);
    if (current == points.end()) return;
    constexpr std::size_t cells = 16;
    const double share = static_cast<double>(done) / (static_cast<double>(done) + left);
    std::string bar(static_cast<std::size_t>(share * cells), '#');
    bar.resize(cells, '-');
    draw('[' + bar + "] " + fixed(std::floor(100 * share), 0) + "%, " +
         (seconds_ < 0.2 ? "starting" : duration_text(left / rate()) + " left") +
         "; r = " + std::to_string(current->block_size) + ": " + std::to_string(current->failures) + " of " +
         std::to_string(current->trials) + " failed");
  }

  /// What this run added, and how fast.
  std::string summary() const {
    if (fresh_ == 0) return "no trials";
    return std::to_string(fresh_) + " trials in " + duration_text(seconds_) + ", " + fixed(rate(), 0) + " a second,";
  }

 private:
  double rate() const { return static_cast<double>(fresh_) / seconds_; }

  /// Until a point has a failure, it is expected to need all its trials.
  double trials_left(const bitloom::dfr::Point& point) const {
    const auto most = static_cast<double>(campaign_.trials - point.trials);
    if (campaign_.max_failures == 0 || point.failures == 0) return most;
    return std::min(most, static_cast<double>(campaign_.max_failures - point.failures) / rate_of(point));
  }

  void draw(const std::string& line) const {
    if (!visible_) return;
    // A line that wrapped could not be erased.
    winsize window{};
    const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    std::cerr << '\r' + line.substr(0, known ? window.ws_col - 1 : 79) + "\033[K";
  }

  const bitloom::dfr::Campaign& campaign_;
  bool visible_;
  Stopwatch stopwatch_;
  double seconds_ = 0;
  bitloom::Index resumed_ = -1;
  bitloom::Index fresh_ = 0;
};

}  // namespace cli
