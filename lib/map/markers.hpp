// Finds markers: first the tiles that hold one, and then the cells that have those tiles.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "map/atom.hpp"
#include "map/map.hpp"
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

// The atoms that count as one kind of marker: those with exactly this path, and with these vars.
struct MarkerPattern {
  struct WantedVar {
    std::string name;
    std::optional<std::string> value;  // a string's content, or any other value as it is written
  };

  MarkerPattern() = default;
  explicit MarkerPattern(std::string its_path, std::vector<WantedVar> its_vars = {});

  // The value that a pattern must want of this var, to fit this atom.
  static std::optional<std::string> value_on(const Atom& atom, std::string_view var);

  // A var with no value fits only an atom that does not set it.
  bool fits(const Atom& atom) const;
  std::optional<Atom> find_on(std::string_view tile) const;  // the last that fits

  std::string path;
  std::vector<WantedVar> vars;
  std::string text;  // for messages. No two patterns have the same
};

class MarkerFinder {
 public:
  explicit MarkerFinder(const TileTable& tiles) : tiles_(tiles) {}

  // The cells that hold exactly this path, by z, then y, then x.
  std::vector<Marker> find(const TileGrid& grid, std::string_view path) {
    return sweep(grid, search(path));
  }
  std::vector<Marker> find(const TileGrid& grid, const MarkerPattern& pattern) {
    return sweep(grid, search(pattern));
  }

  // The last atom that fits on one tile.
  std::optional<Atom> on_tile(TileId id, const MarkerPattern& pattern);

  // What a search will cost: reading a tile takes about as long as sweeping this many cells.
  static constexpr uint64_t cost_of_a_tile = 32;
  uint64_t unread_tiles(const MarkerPattern& pattern) const;

 private:
  struct Search {
    std::vector<uint8_t> holds;    // by tile
    std::map<TileId, Atom> atoms;  // for the tiles that hold it
  };
  const Search& search(std::string_view path);
  const Search& search(const MarkerPattern& pattern);
  static std::vector<Marker> sweep(const TileGrid& grid, const Search& found);

  const TileTable& tiles_;
  std::map<std::string, Search, std::less<>> searches_;
};

// The path in a table of which `path` is most likely a misspelling, or "".
std::string_view nearest_path(const TileTable& tiles, std::string_view path);

// A quick test that a path of either kind passes. It reads 13 bytes, as a Buffer's padding allows.
inline bool may_be_modular(const char* path) { return has_text_at(path + 5, "modular_"); }

// The cells that have these atoms of tiles, in the order in which the game loads a TGM file: by z,
// then by x, and from north to south.
std::vector<Marker> in_file_order(const Map& map, const std::multimap<TileId, Atom>& atoms);

// Each list is in that order.
struct ModuleMarkers {
  std::vector<Marker> roots;
  std::vector<Marker> connectors;
};

// The map must be as it was read.
ModuleMarkers find_module_markers(const Map& map);

// Whether it has any root, which is quicker to tell than where.
bool has_roots(const Map& map);

}  // namespace mapgraft
