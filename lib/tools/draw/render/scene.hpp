// What is to be drawn. A painter takes a picture of one or more scenes, and knows nothing else.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/progress.hpp"
#include "map/tile_table.hpp"
#include "tools/draw/render/look.hpp"

namespace mapgraft {

// A box of one z level of a map.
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

  // A sprite that is drawn over all else on each of these cells.
  struct Overlay {
    Sprite sprite;
    std::vector<Coord> cells;
  };

  // It keeps the cells in and around the box, which must lie in the grid. Their tiles must be flat.
  Scene(const TileTable& its_tiles, const TileGrid& grid, const Box& its_box,
        LookSource& its_looks);

  const TileTable* tiles;
  LookSource* looks;
  Box box;
  Box kept;  // wider than the box, since neighbours join and large sprites reach in
  TileGrid cells;

  std::vector<std::string> caption{};  // lines of text above it
  bool is_failing = false;
  std::vector<Outline> outlines{};  // the boxes that variants fill
  std::vector<Pin> pins{};          // findings
  std::set<Coord> changed{};
  bool lifts_changed_wiring = false;  // over all else, so that no window or machine hides it
  std::vector<Overlay> overlays{};
};

struct Picture {
  struct KeyEntry {
    std::string name;
    std::vector<const Sprite*> sprites;
  };

  std::string title;
  std::vector<Scene> scenes{};
  size_t columns = 1;
  int scale = 0;  // pixels a cell, or 0 to leave that to the painter
  bool shows_wiring = false;
  bool has_rulers = false;  // of coordinates, above each scene and to its left
  std::vector<KeyEntry> key{};
  Progress progress{};
};

// A sprite at its place, in pixels from the top left of the scene's box.
struct PlacedSprite {
  const Sprite* sprite;
  int cell_left, cell_top;  // with the look's offset

  int left() const { return cell_left + sprite->left; }
  int top() const { return cell_top + sprite->top; }
};

struct SpriteCounts {
  uint64_t drawn = 0;     // atoms that have a sprite
  uint64_t stood_in = 0;  // those that are drawn as in the schematic instead
};

// Every sprite that shows in the scene's box, from the lowest to the topmost. It adds the box's
// atoms to `counts`.
std::vector<PlacedSprite> place_sprites(const Scene& scene, bool shows_wiring,
                                        SpriteCounts& counts);

}  // namespace mapgraft
