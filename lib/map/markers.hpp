// Finds markers: first the tiles that hold one, and then the cells that have those tiles.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "map/atom.hpp"
#include "map/tile_table.hpp"

namespace mapgraft {

// When a variant is turned, its insert markers get a hidden var that holds the turn. The var's name
// is not valid in a .dmm, so it cannot clash with a real one. It is removed from the result.
constexpr std::string_view turn_var = "#turn";

// A tile's text without that var.
std::string without_turns(std::string tile);

struct Marker {
  Coord at;
  Atom atom;

  Turn turn() const;
};

class MarkerFinder {
 public:
  explicit MarkerFinder(const TileTable& tiles) : tiles_(tiles) {}

  // The cells that hold exactly this path, by z, then y, then x.
  std::vector<Marker> find(const TileGrid& grid, std::string_view path);

  // The last atom with this path on one tile.
  std::optional<Atom> on_tile(TileId id, std::string_view path);

  // What a search will cost: reading a tile takes about as long as sweeping this many cells.
  static constexpr uint64_t cost_of_a_tile = 32;
  uint64_t unread_tiles(std::string_view path) const;

 private:
  struct Search {
    std::vector<bool> holds;       // by tile
    std::map<TileId, Atom> atoms;  // for the tiles that hold it
  };
  const Search& search(std::string_view path);

  const TileTable& tiles_;
  std::map<std::string, Search, std::less<>> searches_;
};

// The path in a table of which `path` is most likely a misspelling, or "".
std::string_view nearest_path(const TileTable& tiles, std::string_view path);

}  // namespace mapgraft
