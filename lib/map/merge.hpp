// The noop merge: what a cell holds after a variant's tile is laid on it.
#pragma once

#include <functional>
#include <unordered_map>
#include <unordered_set>

#include "map/tile_table.hpp"

namespace mapgraft {

class Merger {
 public:
  explicit Merger(TileTable& tiles) : tiles_(tiles) {}

  TileId merge(TileId variant, TileId base);

  // Merges a piece into a grid. It must fit, and each of its tiles must be flat, with a turf and an
  // area.
  void paste(const TileGrid& piece, TileGrid& map, Coord corner);

  // Refuses a piece that has a tile with no turf or no area. `origin` says where one of the
  // piece's cells was drawn.
  void require_whole_tiles(const TileGrid& piece,
                           const std::function<std::pair<Location, Coord>(Coord)>& origin);

 private:
  TileId merge_anew(TileId variant, TileId base);

  TileTable& tiles_;
  std::unordered_map<uint64_t, TileId> merged_;
  std::unordered_set<TileId> whole_;  // the tiles that are known to have a turf and an area
};

}  // namespace mapgraft
