// A map as text: one character a cell, with a marker tag for each area and site.
#pragma once

#include <string>
#include <vector>

#include "map/map.hpp"
#include "types/type_rules.hpp"

namespace mapgraft {

struct TaggedCell {
  Coord at;
  std::string id;
};

std::string paint_minimap(const Map& map, const TypeRules& types,
                          const std::vector<TaggedCell>& sites, bool shows_objects);

}  // namespace mapgraft
