// Copies a box of a map into a submap file, as one or more variants.
#pragma once

#include <string>
#include <vector>

#include "map/map.hpp"
#include "map/merge.hpp"

namespace mapgraft {

struct VariantCopies {
  Box box;  // on the map
  std::vector<std::string> names;
  std::string extract_marker;
  std::string insert_marker;  // it is left out
  bool is_objects_only;       // over a noop turf and area

  // A box that is the site itself must come back as it is drawn. So objects that would stay on the
  // map under this rule are left out, or a roll would have them twice.
  bool is_the_site;
  MapObjects map_objects;
};

// Widens `file`, which may have no cells, and lays the copies in a row at its east end. `row` gives
// their y and z. Returns the corner of each.
std::vector<Coord> append_copies(const Map& map, const VariantCopies& copies, Map& file, Coord row);

}  // namespace mapgraft
