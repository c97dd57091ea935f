// A command's results as named values, printed for people or as JSON.
#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <variant>
#include <vector>

namespace cli {

class Report {
 public:
  using Value = std::variant<bool, std::int64_t, std::uint64_t, double, std::string, std::vector<std::int64_t>,
                             std::vector<std::string>>;

  Report();
  Report(Report&& other) noexcept;
  Report& operator=(Report&& other) noexcept;
  ~Report();

  /// Values keep the order in which they were added.
  void add(const std::string& key, const Value& value);
  void add(const std::string& key, const Report& section);
  /// Adds a section to the list under `key`. Such a list is only for JSON.
  void append(const std::string& key, const Report& section);

  /// One JSON object, or a line of "key: value" for each entry.
  std::string render(bool json) const;
  /// A JSON list of objects, or their lines with a blank one between.
  static std::string render(const std::vector<Report>& reports, bool json);

 private:
  std::unique_ptr<nlohmann::ordered_json> entries_;
};

}  // namespace cli
