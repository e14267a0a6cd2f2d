// Between levels and maps, by a legend from characters to atoms.
#pragma once

#include <string>

#include "base/fields.hpp"
#include "level/level.hpp"
#include "map/map.hpp"

namespace mapgraft {

// A level's first row is a map's northernmost, so both read the same on a screen.
class Legend {
 public:
  Legend();  // walls, lava and an exit, in common SS13 names

  // These entries replace those for the same characters, and are tried first on the way back.
  void add(const Setting& object);

  // Cropped to the cubes. A character that the legend lacks becomes a wall whose `desc` names it.
  Map to_map(const Level& level) const;

  // A cell takes the character whose atoms it holds the most of, with subtypes, and else is empty.
  Level to_level(const Map& map, Warnings& warnings) const;

 private:
  struct Entry {
    CubeKind kind;
    std::string atoms;
  };
  std::vector<Entry> entries_;
};

// The built-in legend, with the entries of the option `legend`: an object, or a file's path.
Legend read_legend(const Files& files, Fields& options);

// The text of a .lvl file as a map, or of any other file as a level.
Buffer convert_level_or_map(Source source, const Legend& legend, Warnings& warnings);

}  // namespace mapgraft
