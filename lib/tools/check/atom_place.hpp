// Where an atom stands in its file.
#pragma once

#include <algorithm>

#include "map/atom.hpp"
#include "map/map.hpp"

namespace mapgraft {

// The atom must be a view into the tile of this cell. In a TGM file each atom has its own line, and
// in a classic one its tile's.
inline Location place_of(const Atom& atom, const std::string& path, const Map& map, Coord at) {
  const std::string_view tile = map.tile_at(at);
  const std::string_view file = map.file.view();
  const bool is_in_file = std::less_equal()(file.data(), tile.data()) &&
                          std::less()(tile.data(), file.data() + file.size());
  const auto lines_before = is_in_file ? 1 + std::count(tile.data(), atom.text.data(), '\n') : 0;
  return {path, map.line_at(at) + static_cast<int>(lines_before), 1};
}

}  // namespace mapgraft
