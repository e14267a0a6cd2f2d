// A level in the forms that the painters and the page take.
#pragma once

#include <string>
#include <vector>

#include "formats/level/level.hpp"
#include "map/map.hpp"

namespace mapgraft {

// A level as a map whose turfs are its cubes, with its origin and lights as objects.
struct LevelMap {
  explicit LevelMap(const Level& level);

  Map map;
  std::vector<std::string> glyphs;  // by tile: its cube's character, "@" for the origin, or ""
};

std::string minimap_of(const Level& level);

}  // namespace mapgraft
