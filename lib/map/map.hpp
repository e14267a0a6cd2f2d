// A map: a table of distinct tiles, and a grid of ids into it.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "map/tile_table.hpp"

namespace mapgraft {

// A tile's name in a file, as a number in base 52.
enum class Key : uint64_t { none = ~uint64_t{0} };

struct Map {
  Buffer file;  // the text that it was read from, in which its TGM tiles still lie
  TileTable tiles;
  TileGrid grid;

  // What the file said, by id. Tiles made since then lie past the end of these.
  std::vector<Key> keys;   // `none` for a tile that no cell of the file used
  std::vector<int> lines;  // only if the reader was asked for them
  size_t key_length = 1;
  std::vector<TileId> modular_tiles{};  // those that may hold /tg/'s roots or connectors

  Key key_of(TileId id) const { return id < keys.size() ? keys[id] : Key::none; }
  int line_at(Coord at) const { return grid[at] < lines.size() ? lines[grid[at]] : 0; }
  std::string_view tile_at(Coord at) const { return tiles.text(grid[at]); }

  // A copy that shares the text of the tiles, so this map must outlive it. Its cells are flat.
  Map shallow_copy() const;
};

// Refuses a host's box if its numbers are so large that sums of them could overflow.
Box checked_box(Coord corner, Size size);

// Refuses a box that leaves a map. `what` names the box, and `whole` the map.
void require_inside(const Box& box, Size map, std::string_view what, std::string_view whole,
                    const Location& where);

// A box of one map, as cells of another table. `memo` belongs to that pair of tables.
TileGrid import_box(const Map& from, const Box& box, TileTable& into, TileMemo& memo,
                    TileTable::Storage storage = TileTable::Storage::copy);

// A box of a map as a map of its own.
Map extract(const Map& from, const Box& box);

// Merges all of `piece` into `map` by the noop rules. A failure leaves the cells as they were.
// Cells that grow large are left as piles, so that many insertions take time in proportion.
void insert(Map& map, const Map& piece, Coord corner);

}  // namespace mapgraft
