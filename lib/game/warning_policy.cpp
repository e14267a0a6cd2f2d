#include "game/warning_policy.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/path.hpp"
#include "base/text.hpp"
#include "game/type_path.hpp"
#include "game/warning_names.hpp"

namespace mapgraft {
namespace {

MapPattern read_pattern(const Setting& setting) {
  const std::string pattern = path::normal(path::with_slashes(setting.text()));
  return {pattern.empty() ? "*" : pattern.substr(pattern.starts_with('/') ? 1 : 0),
          setting.where()};
}

bool fits_any(const std::vector<MapPattern>& patterns, std::string_view map) {
  return std::ranges::any_of(patterns, [&](const MapPattern& it) { return it.fits(map); });
}

// It may be given as its pattern alone.
MapPattern read_exclusion(const Setting& item, Warnings& warnings) {
  if (item.is(Json::Kind::text)) return read_pattern(item);
  Fields fields(item);
  MapPattern pattern = read_pattern(fields.require("map"));
  fields.text_or("reason");
  fields.warn_of_unknown_keys(warnings);
  return pattern;
}

// A required type may be given as its path alone.
CountRule read_count_rule(const Setting& item, bool is_loot, Warnings& warnings) {
  if (!is_loot && item.is(Json::Kind::text))
    return {.type = read_type_path(item), .map = {}, .where = item.where()};
  Fields fields(item);
  CountRule rule{.type = read_type_path(fields.require("type")),
                 .map = {},
                 .is_loot = is_loot,
                 .where = item.where()};
  if (const auto map = fields.find("map")) rule.map = read_pattern(*map);
  if (is_loot) {
    rule.least = fields.integer_or("min", 0, INT32_MAX, 0);
    rule.most = fields.integer_or("max", rule.least, INT32_MAX, INT32_MAX);
  }
  fields.text_or("reason");
  fields.warn_of_unknown_keys(warnings);
  return rule;
}

// In a folder of stations, in one that is named for a station, or as in
// _maps/map_files/cyberiad/cyberiad.dmm.
bool lies_where_stations_do(std::string_view map, std::string_view whole_path) {
  const std::string lower = lower_case(map);
  if (contains(lower, "ruins/") || contains(lower, "/away/")) return false;
  const std::string_view name = path::name_of(path::folder_of(map));
  if (name == "stations" || name == "sccv_horizon" || name.ends_with("Station") ||
      name.ends_with("station")) {
    return true;
  }
  const std::string_view folder = path::folder_of(whole_path);
  return path::name_of(path::folder_of(folder)) == "map_files" &&
         lower_case(path::name_of(map)).starts_with(lower_case(path::name_of(folder)));
}

}  // namespace

bool MapPattern::fits(std::string_view map) const {
  return matches(text, map) || matches(text + "/*", map);
}

WarningPolicy::WarningPolicy(Fields& fields, Warnings& warnings) {
  if (const auto list = fields.find("stations")) stations_ = list_of(list->list(), read_pattern);
  if (const auto list = fields.find("ruins")) ruins_ = list_of(list->list(), read_pattern);
  for (const Setting& item : fields.list_or_none("exclude"))
    excluded_.push_back(read_exclusion(item, warnings));
  asks_for_guidelines_ = stations_ || fields.find("max_size") || fields.find("max_submaps");
  max_size = fields.integer_or("max_size", 1, limits::cells, max_size);
  max_submaps = fields.integer_or("max_submaps", 0, limits::cells, max_submaps);
  if (const auto levels = fields.find("warnings")) read_levels(*levels, warnings);
  for (const Setting& item : fields.list_or_none("waivers")) read_waiver(item, warnings);
  for (const Setting& item : fields.list_or_none("required"))
    counts.push_back(read_count_rule(item, false, warnings));
  for (const Setting& item : fields.list_or_none("loot"))
    counts.push_back(read_count_rule(item, true, warnings));
  if (const auto list = fields.find("values")) {
    host_values.emplace();
    for (const Setting& item : list->list())
      host_values->insert(item.text().substr(item.text().starts_with('@') ? 1 : 0));
  }
}

// A misspelt name must not stop a server from rolling, so it is a warning and not an error.
void WarningPolicy::read_levels(const Setting& levels, Warnings& warnings) {
  Fields fields(levels);
  for (const std::string_view name : warning_names) {
    const std::optional<Setting> level = fields.find(name);
    if (!level) continue;
    // In the order of Level.
    constexpr std::array<std::string_view, 3> names = {"off", "warning", "error"};
    const bool is_switch = level->is(Json::Kind::boolean);
    const std::string_view given = is_switch ? names.at(level->boolean() ? 1 : 0)
                                   : level->is(Json::Kind::text) ? std::string_view(level->text())
                                                                 : "";
    const auto* found = std::ranges::find(names, given);
    if (found == names.end()) level->must_be(R"("off", "warning" or "error")");
    levels_[name] = static_cast<Level>(found - names.begin());
  }
  fields.warn_of_unknown_keys(warnings);
}

void WarningPolicy::read_waiver(const Setting& object, Warnings& warnings) {
  Fields fields(object);
  const Setting name = fields.require("warning");
  const std::vector<std::string_view> names = warning_names.list();
  if (!is_among(name.text(), names)) {
    warnings.add(name.where(),
                 fmt::format("the warning {} is unknown; {}", in_quotes(name.text()),
                             suggest(name.text(), names)),
                 "warning " + in_quotes(name.text()));
  }
  const std::optional<Setting> op = fields.find("op");
  waivers.push_back(
      {name.text(), read_pattern(fields.require("map")), op ? op->text_or_integer() : ""});
  fields.text_or("reason");
  fields.warn_of_unknown_keys(warnings);
}

bool WarningPolicy::is_station(std::string_view map, std::string_view whole_path) const {
  if (fits_any(ruins_, map)) return false;
  return stations_ ? fits_any(*stations_, map) : lies_where_stations_do(map, whole_path);
}

std::string_view WarningPolicy::why_no_station(std::string_view map) const {
  if (fits_any(ruins_, map)) return "the rules list it under \"ruins\"";
  return stations_ ? "the rules do not list it under \"stations\""
                   : "its path is not a station's; if it is one, list it under \"stations\"";
}

bool WarningPolicy::is_excluded(std::string_view map) const { return fits_any(excluded_, map); }

std::optional<WarningPolicy::Level> WarningPolicy::level_of(std::string_view warning) const {
  const auto found = levels_.find(warning);
  return found == levels_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<const Waiver*> WarningPolicy::waivers_of(std::string_view warning, std::string_view map,
                                                     std::string_view op) const {
  std::vector<const Waiver*> found;
  for (const Waiver& waiver : waivers) {
    if (waiver.name == warning && waiver.map.fits(map) && (waiver.op.empty() || waiver.op == op))
      found.push_back(&waiver);
  }
  return found;
}

std::vector<const MapPattern*> WarningPolicy::patterns() const {
  std::vector<const MapPattern*> all;
  for (size_t i = 0; stations_ && i < stations_->size(); ++i) all.push_back(&(*stations_)[i]);
  for (const MapPattern& pattern : ruins_) all.push_back(&pattern);
  for (const MapPattern& pattern : excluded_) all.push_back(&pattern);
  for (const Waiver& waiver : waivers) all.push_back(&waiver.map);
  for (const CountRule& rule : counts) all.push_back(&rule.map);
  return all;
}

}  // namespace mapgraft
