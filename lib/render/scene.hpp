// One map as it is to be drawn. A painter takes a scene and gives a picture, and knows nothing
// else.
#pragma once

#include <string>
#include <vector>

#include "map/tile_table.hpp"
#include "types/type_rules.hpp"

namespace mapgraft {

struct Scene {
  struct Outline {
    Box box;
    std::string label;
  };
  struct Pin {
    Coord at;
    std::string text;
    bool is_severe;
  };
  struct TaggedCell {
    Coord at;
    std::string id;
  };

  const TileTable& tiles;
  const TileGrid& grid;  // its tiles must be flat
  const TypeRules& types;
  std::string title{};
  std::vector<Outline> outlines{};  // the boxes that variants fill
  std::vector<Pin> pins{};          // findings
  std::vector<TaggedCell> sites{};
  std::vector<std::string> glyphs{};  // by tile: a character to draw on it. It may be empty
};

}  // namespace mapgraft
