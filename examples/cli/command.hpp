// How commands and their options are declared, without CLI11 in sight.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}  // namespace CLI

namespace cli {

/// The exit status.
enum class Status : std::uint8_t { done = 0, answer_is_no = 1, bad_input = 2 };

/// Kokkos's OpenMP back end hangs or ends the process beyond this.
inline constexpr int most_threads = 512;

/// The options that every command takes.
struct Settings {
  /// "cpu" or "gpu"; empty leaves the choice to the command.
  std::string space;
  /// Zero leaves the choice to OpenMP.
  std::int64_t threads = 0;
  bool json = false;
};

using Action = std::function<Status(const Settings&)>;

/// An option such as "-n,--blocks", or, without dashes, a positional argument.
struct Option {
  std::string names;
  /// What the help calls its value.
  std::string value;
  std::string help;
  bool required = false;
};

/// A handle on a command or a group of commands. Each option's target must live as long as the command's action.
class Command {
 public:
  Command add_group(const std::string& name, const std::string& summary, const std::string& example) const;
  Command add_command(const std::string& name, const std::string& summary, const std::string& example,
                      Action action) const;

  void flag(const std::string& names, const std::string& help, bool& target) const;
  void text(const Option& option, std::string& target) const;
  /// An option that may be given several times.
  void texts(const Option& option, std::vector<std::string>& target) const;
  /// One of `choices`, in any letter case.
  void choice(const Option& option, const std::vector<std::string>& choices, std::string& target) const;
  void number(const Option& option, std::int64_t& target, std::int64_t least = 0,
              std::int64_t most = std::numeric_limits<std::int64_t>::max()) const;
  /// Whole numbers with commas between them.
  void numbers(const Option& option, std::vector<std::int64_t>& target) const;
  /// Adds -s and --seed.
  void seed(std::optional<std::uint64_t>& target, const std::string& help = "Make the run repeatable") const;

 private:
  friend class CommandLine;
  struct Selection;

  Command(CLI::App& app, Selection& selection) : app_(&app), selection_(&selection) {}
  void add_settings() const;

  CLI::App* app_;
  Selection* selection_;
};

class CommandLine {
 public:
  CommandLine(const std::string& name, const std::string& version, const std::string& summary,
              const std::string& example);
  CommandLine(const CommandLine&) = delete;
  CommandLine& operator=(const CommandLine&) = delete;
  ~CommandLine();

  Command root() const;

  /// The action to run; or none, once help or the version has been printed. Throws on bad usage.
  Action parse(int argc, const char* const* argv);
  const Settings& settings() const;

 private:
  std::unique_ptr<Command::Selection> selection_;
  std::unique_ptr<CLI::App> app_;
};

}  // namespace cli
