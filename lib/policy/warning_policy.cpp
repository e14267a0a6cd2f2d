#include "policy/warning_policy.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/path.hpp"
#include "base/text.hpp"
#include "policy/warning_names.hpp"

namespace mapgraft {
namespace {

constexpr std::array<std::string_view, 4> usual_stations = {"*/stations/*", "*/sccv_horizon/*",
                                                            "*Station/*", "*station/*"};

std::string read_pattern(const Setting& setting) {
  const std::string pattern = path::normal(path::with_slashes(setting.text()));
  return pattern.empty() ? "*" : pattern.substr(pattern.starts_with('/') ? 1 : 0);
}

std::vector<std::string> read_patterns(const Setting& list) {
  std::vector<std::string> patterns;
  for (const Setting& item : list.list()) patterns.push_back(read_pattern(item));
  return patterns;
}

// A pattern for a folder covers all under it.
bool fits(const std::string& pattern, std::string_view map) {
  return matches(pattern, map) || matches(pattern + "/*", map);
}

template <class Patterns>
bool fits_any(const Patterns& patterns, std::string_view map) {
  return std::any_of(patterns.begin(), patterns.end(),
                     [&](std::string_view pattern) { return fits(std::string(pattern), map); });
}

}  // namespace

WarningPolicy::WarningPolicy(Fields& fields, Warnings& warnings) {
  if (const auto list = fields.find("stations")) stations_ = read_patterns(*list);
  if (const auto list = fields.find("ruins")) ruins_ = read_patterns(*list);
  max_size = fields.integer_or("max_size", 1, limits::cells, max_size);
  max_submaps = fields.integer_or("max_submaps", 0, limits::cells, max_submaps);
  if (const auto switches = fields.find("warnings")) read_switches(*switches, warnings);
  if (const auto list = fields.find("waivers")) {
    for (const Setting& item : list->list()) read_waiver(item, warnings);
  }
}

// A misspelt name must not stop a server from rolling, so it is a warning and not an error.
void WarningPolicy::read_switches(const Setting& switches, Warnings& warnings) {
  Fields fields(switches);
  for (const std::string_view name : lint::all) {
    if (!fields.boolean_or(name, true)) waivers_.push_back({std::string(name), "*", ""});
  }
  fields.warn_of_unknown_keys(warnings);
}

void WarningPolicy::read_waiver(const Setting& object, Warnings& warnings) {
  Fields fields(object);
  const Setting name = fields.require("warning");
  const std::vector<std::string_view> names(lint::all.begin(), lint::all.end());
  if (std::find(names.begin(), names.end(), name.text()) == names.end()) {
    warnings.add(name.where(), fmt::format("the warning {} is unknown; {}", in_quotes(name.text()),
                                           suggest(name.text(), names)));
  }
  const std::optional<Setting> op = fields.find("op");
  waivers_.push_back(
      {name.text(), read_pattern(fields.require("map")), op ? op->text_or_integer() : ""});
  fields.text_or("reason");
  fields.warn_of_unknown_keys(warnings);
}

bool WarningPolicy::is_station(std::string_view map) const {
  if (fits_any(ruins_, map)) return false;
  if (stations_) return fits_any(*stations_, map);
  const std::string lower = lower_case(map);
  const std::string last_folder =
      path::join(path::name_of(path::folder_of(map)), path::name_of(map));
  return !contains(lower, "ruins/") && !contains(lower, "/away/") &&
         fits_any(usual_stations, "/" + last_folder);
}

bool WarningPolicy::waives(std::string_view warning, std::string_view map,
                           std::string_view op) const {
  return std::any_of(waivers_.begin(), waivers_.end(), [&](const Waiver& waiver) {
    return waiver.name == warning && fits(waiver.map, map) &&
           (waiver.op.empty() || waiver.op == op);
  });
}

}  // namespace mapgraft
