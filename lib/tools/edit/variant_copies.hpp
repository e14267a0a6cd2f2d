// The variants that `cut` writes: copies of a box of a map, and blank ones.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "map/atom.hpp"
#include "map/map.hpp"

namespace mapgraft {

// The variant of this name is all noop, so it is always the room as the map has it.
constexpr std::string_view as_drawn_name = "as_drawn";

struct VariantCopies {
  Box box;                     // on the map
  std::string extract_marker;  // "" for variants that are whole files
  bool is_objects_only;        // over a noop turf
  bool has_as_drawn;           // or else a variant of that name is a copy too

  // Whether to copy an object of a cell, counted from the box's corner, on which the copy has this
  // turf. One that stays on the map in a roll is not copied, or the roll would have it twice.
  std::function<bool(const Atom& object, Coord cell, std::string_view turf)> is_wanted;
};

// Widens `file`, which may have no cells, and lays a variant for each name in a row at its east
// end. `row` gives their y and z. Returns the corner of each.
std::vector<Coord> append_copies(const Map& map, const VariantCopies& copies,
                                 const std::vector<std::string>& names, Map& file, Coord row);

// Before those that the cell has.
void put_atoms(Map& map, Coord at, std::string_view atoms);

// Makes a file at least so large, with noop to the north, to the east and above.
void grow_to(Map& file, Size size);

}  // namespace mapgraft
