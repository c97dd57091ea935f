#include "command.hpp"

#include <CLI/CLI.hpp>
#include <charconv>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace cli {

struct Command::Selection {
  Settings settings;
  Action action;
};

namespace {

std::string example_footer(const std::string& example) { return "Example:\n  " + example; }

CLI::Option* add_option(CLI::App& app, const Option& option, const std::function<void(const std::string&)>& store) {
  return app.add_option_function<std::string>(option.names, store, option.help)
      ->type_name(option.value)
      ->required(option.required);
}

/// CLI11's own conversion reads 010 as eight, and lets a number that is too large pass as the largest.
template <class Number>
Number parse_decimal(const std::string& names, const std::string& text, Number least, Number most) {
  Number value{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error == std::errc() && stop == end && value >= least && value <= most) return value;
  const bool unbounded = most == std::numeric_limits<Number>::max() && error != std::errc::result_out_of_range;
  throw CLI::ValidationError(names.substr(names.find(',') + 1) + " must be a whole number from " +
                             std::to_string(least) + (unbounded ? " up" : " to " + std::to_string(most)) + ", not '" +
                             text + "'");
}

/// The innermost command or group that the arguments named.
const CLI::App& last_named(const CLI::App& app) {
  return app.get_subcommands().empty() ? app : last_named(*app.get_subcommands().front());
}

std::string full_name(const CLI::App& app) {
  return app.get_parent() == nullptr ? app.get_name() : full_name(*app.get_parent()) + " " + app.get_name();
}

/// Why parsing stopped in a group, with the commands that it offers.
std::string missing_command_text(const CLI::App& group) {
  const std::vector<std::string> unknown = group.remaining();
  std::string text = unknown.empty() ? "a command is missing" : "'" + unknown.front() + "' is not a command";
  text += "; " + full_name(group) + " takes one of:";
  for (const CLI::App* command : group.get_subcommands({})) text += " " + command->get_name();
  return text;
}

}  // namespace

Command Command::add_group(const std::string& name, const std::string& summary, const std::string& example) const {
  const Command group(*app_->add_subcommand(name, summary)->footer(example_footer(example)), *selection_);
  group.app_->require_subcommand(1);
  group.add_settings();
  return group;
}

Command Command::add_command(const std::string& name, const std::string& summary, const std::string& example,
                             Action action) const {
  const Command command = add_group(name, summary, example);
  command.app_->require_subcommand(0, 0);
  command.app_->callback([selection = selection_, action = std::move(action)] { selection->action = action; });
  return command;
}

void Command::flag(const std::string& names, const std::string& help, bool& target) const {
  app_->add_flag_callback(names, [&target] { target = true; }, help);
}

void Command::text(const Option& option, std::string& target) const {
  add_option(*app_, option, [&target, names = option.names](const std::string& value) {
    if (value.empty()) throw CLI::ValidationError(names + " is empty");
    target = value;
  });
}

void Command::texts(const Option& option, std::vector<std::string>& target) const {
  app_->add_option(option.names, target, option.help)
      ->type_name(option.value)
      ->required(option.required)
      ->allow_extra_args(false);
}

void Command::choice(const Option& option, const std::vector<std::string>& choices, std::string& target) const {
  std::string listed;
  for (const std::string& name : choices) listed += (listed.empty() ? "" : "|") + name;
  CLI::Option* const added = add_option(*app_, option, [&target](const std::string& value) { target = value; });
  added->type_name(listed)->transform(CLI::IsMember(choices, CLI::ignore_case).description(""));
}

void Command::number(const Option& option, std::int64_t& target, std::int64_t least, std::int64_t most) const {
  add_option(*app_, option, [&target, names = option.names, least, most](const std::string& value) {
    target = parse_decimal(names, value, least, most);
  });
}

void Command::numbers(const Option& option, std::vector<std::int64_t>& target) const {
  add_option(*app_, option, [&target, names = option.names](const std::string& list) {
    std::istringstream items(list + ',');
    for (std::string item; std::getline(items, item, ',');) {
      target.push_back(parse_decimal<std::int64_t>(names, item, 0, std::numeric_limits<std::int64_t>::max()));
    }
  });
}

void Command::seed(std::optional<std::uint64_t>& target, const std::string& help) const {
  add_option(*app_, {"-s,--seed", "N", help}, [&target](const std::string& value) {
    target = parse_decimal<std::uint64_t>("--seed", value, 0, std::numeric_limits<std::uint64_t>::max());
  });
}

void Command::add_settings() const {
  Settings& settings = selection_->settings;
  choice({"--space", "", "Where to compute; by default the CPU for keys, else the GPU if there is one"}, {"cpu", "gpu"},
         settings.space);
  number({"--threads", "N", "CPU threads; by default all"}, settings.threads, 1, most_threads);
  flag("--json", "Print the result as JSON", settings.json);
}

CommandLine::CommandLine(const std::string& name, const std::string& version, const std::string& summary,
                         const std::string& example)
    : selection_(std::make_unique<Command::Selection>()), app_(std::make_unique<CLI::App>(summary, name)) {
  app_->require_subcommand(1)->footer(example_footer(example));
  app_->set_version_flag("--version", name + " " + version);
  root().add_settings();
}

CommandLine::~CommandLine() = default;

Command CommandLine::root() const { return {*app_, *selection_}; }

const Settings& CommandLine::settings() const { return selection_->settings; }

Action CommandLine::parse(int argc, const char* const* argv) {
  try {
    app_->parse(argc, argv);
    return selection_->action;
  } catch (const CLI::CallForHelp&) {
    const CLI::App& app = last_named(*app_);
    std::cout << app.help(app.get_parent() == nullptr ? "" : full_name(*app.get_parent()));
    return {};
  } catch (const CLI::CallForVersion& version) {
    std::cout << version.what() << '\n';
    return {};
  } catch (const CLI::ParseError& error) {
    const CLI::App& app = last_named(*app_);
    const bool no_command = app.get_require_subcommand_min() > 0 && error.get_name() == "RequiredError";
    throw std::invalid_argument((no_command ? missing_command_text(app) : error.what()) + "\nhint: see '" +
                                full_name(app) + " --help'");
  }
}

}  // namespace cli
