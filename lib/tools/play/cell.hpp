// What a tile means for play. It is worked out once for each tile, and only when it is asked for.
#pragma once

#include <deque>
#include <functional>
#include <unordered_map>

#include "map/tile_table.hpp"
#include "tools/play/part.hpp"

namespace mapgraft {

struct Cell {
  const Part* turf = nullptr;
  std::string_view area{};
  std::vector<const Part*> objects{};  // without decals and markers
  std::vector<Link> links{};
  std::vector<std::string_view> powers{};  // the area of each APC here
  Air air = Air::other;
  Ends holds_air = 0;
  uint64_t roles = 0;  // a bit for each that is here
  bool is_in_space_area = false;

  bool has(Role role) const { return (roles >> static_cast<int>(role) & 1) != 0; }
  bool is_wall() const { return has(Role::wall) || has(Role::rock); }

  // Walls, full windows and grilles block a way. Furniture does not.
  bool is_solid() const { return is_wall() || has(Role::window) || has(Role::grille); }
  bool is_walkable() const { return !is_solid() && (has(Role::floor) || has(Role::door)); }
};

class Cells {
 public:
  // What the tiles alone do not say.
  struct Setting {
    const TypeRules& types;
    const Codebase* codebase;  // or null
    bool is_in_space;          // so the map's noop turfs will be space
    std::function<bool()> has_numbered_cables;
  };

  Cells(const TileTable& tiles, Setting setting) : tiles_(tiles), setting_(std::move(setting)) {}

  // The tile must be flat.
  const Cell& operator[](TileId tile) {
    return tile < known_.size() && known_[tile] != nullptr ? *known_[tile] : read(tile);
  }

  const TileTable& tiles() const { return tiles_; }

 private:
  const Cell& read(TileId tile);
  const Part& part_for(const Atom& atom);
  const TypeFacts& facts_of(std::string_view path);

  const TileTable& tiles_;
  Setting setting_;
  std::optional<bool> has_numbered_cables_;
  std::vector<const Cell*> known_;
  std::deque<Cell> cells_;
  std::unordered_map<std::string_view, Part, TextHash> parts_;       // by an atom's text
  std::unordered_map<std::string_view, TypeFacts, TextHash> facts_;  // by its path
  TypeRules::Memo ancestors_;
};

}  // namespace mapgraft
