// Which warnings apply to which maps, and what a map must hold, as the rules file says.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.hpp"

namespace mapgraft {

// A map's path from the rules file's folder, with `*` for anything. A folder covers all under it.
struct MapPattern {
  std::string text = "*";
  Location where{};

  bool fits(std::string_view map) const;
};

struct Waiver {
  std::string name;
  MapPattern map;
  std::string op;  // "" for every operation
};

// How many atoms of a type, with its subtypes, each roll of some maps must have.
struct CountRule {
  std::string type;
  MapPattern map;
  int least = 1;
  int most = INT32_MAX;
  bool is_loot = false;  // from the key `loot`, and not `required`
  Location where{};
};

class WarningPolicy {
 public:
  enum class Level { off, warning, error };

  WarningPolicy() = default;

  // Reads the keys `stations`, `ruins`, `exclude`, `max_size`, `max_submaps`, `warnings`,
  // `waivers`, `required`, `loot` and `values`.
  WarningPolicy(Fields& fields, Warnings& warnings);

  // Each `map` here is the map's path from the rules file's folder. `whole_path` is its absolute
  // one.
  bool is_station(std::string_view map, std::string_view whole_path) const;
  std::string_view why_no_station(std::string_view map) const;
  bool is_excluded(std::string_view map) const;

  // Whether the file lists stations or sets a limit, which is of use only with the guidelines.
  bool asks_for_guidelines() const { return asks_for_guidelines_; }

  std::optional<Level> level_of(std::string_view warning) const;  // if the file gives one

  // The waivers of this warning for this map and operation.
  std::vector<const Waiver*> waivers_of(std::string_view warning, std::string_view map,
                                        std::string_view op) const;

  // Every pattern for maps that the file has.
  std::vector<const MapPattern*> patterns() const;

  int max_size = 24;
  int max_submaps = 3;
  std::vector<Waiver> waivers;
  std::vector<CountRule> counts;
  std::optional<std::set<std::string>> host_values;  // those that a host sets, if listed

 private:
  void read_levels(const Setting& levels, Warnings& warnings);
  void read_waiver(const Setting& object, Warnings& warnings);

  std::optional<std::vector<MapPattern>> stations_;
  std::vector<MapPattern> ruins_;
  std::vector<MapPattern> excluded_;
  bool asks_for_guidelines_ = false;
  std::map<std::string_view, Level> levels_;
};

}  // namespace mapgraft
