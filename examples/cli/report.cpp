#include "report.hpp"

#include <algorithm>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

namespace cli {
namespace {

using Json = nlohmann::ordered_json;

void print_value(std::ostream& out, const Json& value) {
  if (value.is_string()) {
    out << value.get<std::string>();
  } else if (value.is_boolean()) {
    out << (value.get<bool>() ? "yes" : "no");
  } else if (value.is_number_float()) {
    out << std::setprecision(4) << value.get<double>();
  } else if (value.is_array()) {
    const char* separator = "";
    for (const Json& item : value) print_value(out << std::exchange(separator, ", "), item);
  } else {
    out << value;
  }
}

void print_entries(std::ostream& out, const Json& entries, const std::string& indent) {
  for (const auto& entry : entries.items()) {
    std::string label = entry.key();
    std::replace(label.begin(), label.end(), '_', ' ');
    out << indent << label << ':';
    if (entry.value().is_object()) {
      print_entries(out << '\n', entry.value(), indent + "  ");
    } else {
      print_value(out << ' ', entry.value());
      out << '\n';
    }
  }
}

/// A file's name need not be UTF-8.
std::string dumped(const Json& value) { return value.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'; }

}  // namespace

Report::Report() : entries_(std::make_unique<Json>(Json::object())) {}
Report::Report(Report&&) noexcept = default;
Report& Report::operator=(Report&&) noexcept = default;
Report::~Report() = default;

void Report::add(const std::string& key, const Value& value) {
  std::visit([&](const auto& held) { (*entries_)[key] = held; }, value);
}

void Report::add(const std::string& key, const Report& section) { (*entries_)[key] = *section.entries_; }

void Report::append(const std::string& key, const Report& section) { (*entries_)[key].push_back(*section.entries_); }

std::string Report::render(bool json) const {
  if (json) return dumped(*entries_);
  std::ostringstream out;
  print_entries(out, *entries_, "");
  return out.str();
}

std::string Report::render(const std::vector<Report>& reports, bool json) {
  Json list = Json::array();
  std::string text;
  for (const Report& report : reports) {
    list.push_back(*report.entries_);
    if (!json) text += (text.empty() ? "" : "\n") + report.render(false);
  }
  return json ? dumped(list) : text;
}

}  // namespace cli
