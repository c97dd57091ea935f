// bitloom dfr
#include <csignal>
#include <filesystem>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <bitloom/analysis/failure_rates.hpp>

#include "choice.hpp"
#include "commands.hpp"
#include "dfr_launch.hpp"
#include "dfr_plot.hpp"
#include "dfr_progress.hpp"
#include "dfr_results.hpp"
#include "output.hpp"

namespace cli {
namespace {

namespace dfr = bitloom::dfr;
using bitloom::ArgumentError;
using bitloom::Index;

/// A key that passes the filter costs as much as fifty trials or more.
constexpr Index errors_per_filtered_key = 100;

struct DfrArguments {
  dfr::Campaign campaign;
  std::string decoder = decoder_names.front();
  std::string level;
  std::optional<std::uint64_t> seed;
  Index errors_per_key = not_given;
  Index replay = not_given;
  std::string checkpoint;
  std::string plot;
  bool csv = false;
};

dfr::Campaign campaign_of(const DfrArguments& arguments) {
  dfr::Campaign campaign = arguments.campaign;
  campaign.decoder =
      static_cast<dfr::Decoder>(std::ranges::find(decoder_names, arguments.decoder) - decoder_names.begin());
  if (!arguments.level.empty()) {
    if (campaign.decoder != dfr::Decoder::bike) throw ArgumentError("--level is only for --decoder bike");
    campaign.level = std::stoi(arguments.level);
  }
  campaign.seed = arguments.seed.value_or(campaign.seed);
  if (campaign.decoder == dfr::Decoder::bgf_model) campaign.errors_per_key = errors_per_filtered_key;
  if (arguments.errors_per_key != not_given) campaign.errors_per_key = arguments.errors_per_key;
  campaign.checkpoint = arguments.checkpoint;
  return campaign;
}

void require_separate_outputs(const DfrArguments& arguments) {
  const std::string& checkpoint = arguments.checkpoint;
  const std::string& plot = arguments.plot;
  if (!checkpoint.empty() && same_output(checkpoint, "-"))
    throw ArgumentError("--checkpoint cannot be standard output");
  if (plot.empty()) return;
  if (bitloom::detail::upper_case(std::filesystem::path(plot).extension().string()) != ".SVG") {
    throw ArgumentError("--plot writes SVG, so its file must end in .svg, unlike " + plot);
  }
  if (same_output(plot, "-")) throw ArgumentError("--plot cannot be standard output, which takes the results");
  if (!checkpoint.empty() && same_output(plot, checkpoint))
    throw ArgumentError("--plot and --checkpoint are the same file");
}

void print_replays(const DfrArguments& arguments, const Settings& settings) {
  if (arguments.csv || !arguments.plot.empty()) throw ArgumentError("--replay has no --csv and no --plot");
  const dfr::Campaign campaign = campaign_of(arguments);
  std::vector<Report> reports;
  for (const Index block_size : campaign.block_sizes) {
    const dfr::Trial trial = dfr::replay(campaign, block_size, arguments.replay);
    Report& report = reports.emplace_back();
    report.add("block_size", block_size);
    if (settings.json) {
      report.add("trials", Index{1});
      report.add("failures", Index{trial.failed() ? 1 : 0});
    }
    describe_trials(campaign, report);
    report.add("trial", arguments.replay);
    report.add("failed", trial.failed());
    report.add("h0", trial.key[0]);
    report.add("h1", trial.key[1]);
    report.add("error", trial.error);
    report.add("estimate", trial.estimate);
  }
  std::cout << Report::render(reports, settings.json);
}

/// Sets `summary` to what was run, how fast and where.
std::vector<dfr::Point> run_trials(dfr::Campaign campaign, const Settings& settings, const Launch& launch,
                                   std::string& summary) {
  const bitloom::detail::dfr::Ranks& ranks = launch.ranks();
  const StopSignals signals;
  ProgressBar bar(campaign, ranks.own() == 0);
  campaign.watch = [&](std::span<const dfr::Point> points) {
    bar.update(points);
    return stop_signal == 0;
  };
  std::vector<dfr::Point> points;
  run_on_space(with_shared_cores(settings, launch), [&]<class Space>(bitloom::Context<Space>& context) {
    namespace detail = bitloom::detail;
    points = detail::dfr::run_campaign(context, ranks, campaign, detail::dfr::BuiltInDecoding(campaign));
    const int threads = detail::threads_of(context.space());
    const std::string cpu = threads == 1 ? "1 CPU thread" : std::to_string(threads) + " CPU threads";
    summary = bar.summary() + " on " + (ranks.count() > 1 ? std::to_string(ranks.count()) + " ranks, each with " : "") +
              (detail::on_host<Space> ? cpu : "a GPU");
    return Status::done;
  });
  return points;
}

/// Standard output stays empty, so that no script takes these counts for the final ones.
void report_stop(const dfr::Campaign& campaign, std::vector<dfr::Point> points) {
  std::erase_if(points, [](const dfr::Point& point) { return point.trials == 0; });
  std::cerr << "note: stopped before the end" << (points.empty() ? "\n" : ", with these counts\n");
  if (!points.empty()) CampaignResults{campaign, points}.print_rows(std::cerr);
  std::cerr << (campaign.checkpoint.empty() ? "hint: with --checkpoint FILE, a stopped campaign can go on\n"
                                            : "hint: the same command goes on from here\n");
}

/// Whether the campaign reached its end.
bool run_and_report(const DfrArguments& arguments, const Settings& settings, const Launch& launch) {
  if (arguments.campaign.trials == 0) throw ArgumentError("--trials is required\nhint: see 'bitloom dfr --help'");
  const dfr::Campaign campaign = campaign_of(arguments);
  const bool speaks = launch.ranks().own() == 0;
  launch.ranks().together([&] {
    if (!speaks) return;
    require_separate_outputs(arguments);
    // A plot that cannot be written must show now. Its draft is not kept, since a kill might leave it behind.
    if (!arguments.plot.empty()) Output(arguments.plot).flush();
  });
  std::string summary;
  const CampaignResults results{campaign, run_trials(campaign, settings, launch, summary)};
  const bool complete = std::ranges::all_of(results.points, &dfr::Point::complete);
  if (!speaks) return complete;
  std::cerr << "note: ran " << summary << '\n';
  if (!complete) {
    report_stop(campaign, results.points);
    return false;
  }
  if (settings.json) {
    results.print_json();
  } else if (arguments.csv) {
    results.print_csv();
  } else {
    results.print_table();
  }
  flush_standard_output();
  if (!arguments.plot.empty()) {
    Output plot(arguments.plot);
    RatePlot(plot.stream(), results).draw();
    plot.commit();
  }
  return true;
}

Status run_dfr(const DfrArguments& arguments, const Settings& settings) {
  bool complete = true;
  {
    const Launch launch;
    const bool speaks = launch.ranks().own() == 0;
    try {
      launch.ranks().together([&] { require_space(settings); });
      if (arguments.csv && settings.json) throw ArgumentError("--csv cannot be given with --json");
      if (arguments.replay == not_given) {
        complete = run_and_report(arguments, settings, launch);
      } else if (speaks) {
        print_replays(arguments, settings);
      }
    } catch (const bitloom::Error&) {
      // Rank 0 has the same error. Another rank's status would make the launcher end it before it has said so.
      if (speaks) throw;
    }
    if (!speaks) return Status::done;
  }
  // Dying of the signal tells a shell to stop its script too.
  if (!complete) std::raise(stop_signal == 0 ? SIGTERM : stop_signal.load());
  return complete ? Status::done : Status::bad_input;
}

}  // namespace

void add_dfr_command(Command program) {
  const auto arguments = std::make_shared<DfrArguments>();
  dfr::Campaign& campaign = arguments->campaign;
  const Command command = program.add_command(
      "dfr", "Measure how often a QC-MDPC decoder fails; under mpirun, the ranks share the trials",
      "bitloom dfr --block-size 9601,9701,9801 --weight 142 --errors 134 --trials 20000 --plot rates.svg",
      [arguments](const Settings& settings) { return run_dfr(*arguments, settings); });
  command.numbers({"-p,--block-size", "R[,R...]", "The size of each of the two circulant blocks", true},
                  campaign.block_sizes);
  command.number({"-w,--weight", "W", "Ones in a parity-check row, both blocks together", true}, campaign.weight);
  command.number({"-t,--errors", "T", "The weight of an error", true}, campaign.errors);
  command.number({"--trials", "N", "Trials for each block size; required, except with --replay"}, campaign.trials, 1);
  command.choice({"--decoder", "", "BIKE's (the default), that of Arpin et al., or QC-MDPC's"}, decoder_names,
                 arguments->decoder);
  command.choice({"--level", "", "Whose thresholds the decoder bike takes; by default 1"}, {"1", "3", "5"},
                 arguments->level);
  command.seed(arguments->seed, "Chooses the keys and errors; by default 1");
  command.number({"--errors-per-key", "N", "Consecutive trials that share a key; by default 1, and 100 for bgf-model"},
                 arguments->errors_per_key, 1);
  command.number({"--max-failures", "N", "End a block size at this many failures"}, campaign.max_failures, 1);
  command.number({"--replay", "TRIAL", "Only show the key, error and estimate of this trial, counting from 0"},
                 arguments->replay);
  command.text({"--checkpoint", "FILE", "Keep the counts here, and go on from them"}, arguments->checkpoint);
  command.flag("--csv", "Print the result as CSV", arguments->csv);
  command.text({"--plot", "FILE.svg", "Also draw the rates"}, arguments->plot);
}

}  // namespace cli
