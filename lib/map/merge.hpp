// The noop merge: what a cell holds after a variant's tile is laid on it.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "game/known_types.hpp"
#include "game/type_path.hpp"
#include "game/type_rules.hpp"
#include "map/tile_table.hpp"

namespace mapgraft {

// What becomes of the map's objects on a cell. By the noop rules they stay only under a noop turf.
enum class MapObjects { by_turf, keep, drop };

// Whether the map's objects go, on a cell where the variant has this turf.
constexpr bool clears_objects(MapObjects rule, std::string_view turf) {
  return rule == MapObjects::drop || (rule == MapObjects::by_turf && turf != noop_turf);
}

// Those that stay all the same.
struct KeptObjects {
  PathSet types{};  // with their subtypes
  bool has_wiring = false;

  bool is_empty() const { return types.empty() && !has_wiring; }
  bool has(std::string_view path, const TypeRules& rules, TypeRules::Memo* memo = nullptr) const;
};

class Merger {
 public:
  explicit Merger(TileTable& tiles) : tiles_(tiles) {}

  TileId merge(TileId variant, TileId base, MapObjects objects = MapObjects::by_turf);

  bool clears(TileId variant, MapObjects objects) {
    return clears_objects(objects, parts_of(variant).turf);
  }

  // Merges a piece into a grid. It must fit, and each of its tiles must be flat, with a turf and an
  // area.
  void paste(const TileGrid& piece, TileGrid& map, Coord corner,
             MapObjects objects = MapObjects::by_turf);

  // Refuses a piece that has a tile with no turf or no area. `origin` says where one of the
  // piece's cells was drawn.
  void require_whole_tiles(const TileGrid& piece,
                           const std::function<std::pair<Location, Coord>(Coord)>& origin);

 private:
  // A flat tile's `Layers`, kept so that each tile is parted once.
  struct Parts {
    std::string_view objects, turfs, areas, turf, area;
  };

  const Parts& parts_of(TileId tile);
  Parts part(TileId tile);
  TileId merge_anew(TileId variant, TileId base, MapObjects objects);

  TileTable& tiles_;
  std::array<std::unordered_map<uint64_t, TileId, PairHash>, 3> merged_;  // by MapObjects
  std::unordered_map<TileId, Parts> parts_;
};

constexpr std::string_view base_turfs_var = "baseturfs";

// The paths in a value of that var: one, or a list. Any other value has none.
std::vector<std::string> turfs_in(std::string_view value);

// A module's tile, with the base turfs that the game's load_on_top gives its turf over the map's
// tile: the old turf's own, the old turf unless it is closed, and the new turf's own.
std::string stacked_on(std::string_view module_tile, std::string_view map_tile,
                       const TypeRules& types, TypeRules::Memo& memo);

}  // namespace mapgraft
