// Which warnings apply to which maps, as the rules file says.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.hpp"

namespace mapgraft {

// Each `map` here is the map's path from the rules file's folder.
class WarningPolicy {
 public:
  WarningPolicy() = default;

  // Reads the keys `stations`, `ruins`, `max_size`, `max_submaps`, `warnings` and `waivers`.
  WarningPolicy(Fields& fields, Warnings& warnings);

  bool is_station(std::string_view map) const;

  // Whether this warning is switched off, or waived for this map and operation.
  bool waives(std::string_view warning, std::string_view map, std::string_view op) const;

  int max_size = 24;
  int max_submaps = 3;

 private:
  struct Waiver {
    std::string name;
    std::string map;  // a pattern
    std::string op;   // "" for every operation
  };

  void read_switches(const Setting& switches, Warnings& warnings);
  void read_waiver(const Setting& object, Warnings& warnings);

  std::optional<std::vector<std::string>> stations_;
  std::vector<std::string> ruins_;
  std::vector<Waiver> waivers_;
};

}  // namespace mapgraft
