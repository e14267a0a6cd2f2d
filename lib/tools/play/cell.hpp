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
  AreaNeeds area_needs{};
  std::vector<const Part*> objects{};  // without decals and markers
  std::vector<const Part*> helpers{};  // the markers that bear on play, spawn points too
  std::vector<Link> links{};
  std::vector<std::string_view> powers{};  // the area of each APC here
  std::string access{};  // what its door asks for, in words; or "" if anyone can get through
  Air air = Air::other;
  Ends holds_air = 0;
  Ends blocked = 0;    // the sides on which panes and machines stop a player
  uint64_t roles = 0;  // a bit for each that is here
  bool has_light = false;
  bool has_walkway = false;  // over a hole or a hazard
  bool has_doors_elsewhere = false;

  bool has(Role role) const { return (roles >> static_cast<int>(role) & 1) != 0; }
  bool is_wall() const { return has(Role::wall) || has(Role::rock); }

  // Walls, full windows and grilles are solid. Machines and furniture are not.
  bool is_solid() const { return is_wall() || has(Role::window) || has(Role::grille); }
  bool is_floor() const {
    return !is_solid() &&
           (has(Role::floor) || has(Role::door) || has(Role::false_wall) || has_walkway);
  }
  // The sides by which a player can come and go.
  Ends ways() const { return is_floor() ? ends::sides & ~blocked : 0; }

  // The first of its objects and helpers that passes the test, or null.
  template <class Test>
  const Part* find(Test test) const {
    for (const std::vector<const Part*>* parts : {&objects, &helpers}) {
      for (const Part* part : *parts) {
        if (test(*part)) return part;
      }
    }
    return nullptr;
  }
  template <class Visit>
  void for_each_part(Visit visit) const {
    find([&](const Part& part) { return visit(part), false; });
  }
  bool has_type(std::string_view path) const {
    return find([&](const Part& part) { return part.path == path; }) != nullptr;
  }
  const Part* door() const { return find(std::mem_fn(&Part::is_door)); }
  // Whether it has one of the types that this part needs.
  bool meets_needs_of(const Part& part) const;
};

class Cells {
 public:
  struct Code {
    const TypeRules& types;
    const Codebase* codebase;  // or null
  };
  // What the tiles alone do not say.
  struct Setting {
    Code code;
    bool is_in_space;  // so the map's noop turfs will be space
    std::function<bool()> has_numbered_cables;
    std::function<Code()> other_code{};  // for the types that `code` lacks, if there is any
  };

  Cells(const TileTable& tiles, Setting setting) : tiles_(tiles), setting_(std::move(setting)) {}

  // The tile must be flat.
  const Cell& operator[](TileId tile) {
    return tile < known_.size() && known_[tile] != nullptr ? *known_[tile] : read(tile);
  }

  const TileTable& tiles() const { return tiles_; }

 private:
  const Cell& read(TileId tile);
  AtomValues values_of(const Atom& atom);
  const Part& part_for(const Atom& atom);
  std::string_view area_powered_by(const Part& apc, const Atom& own_area);

  const TileTable& tiles_;
  Setting setting_;
  std::optional<bool> has_numbered_cables_;
  std::vector<const Cell*> known_;
  std::deque<Cell> cells_;
  std::unordered_map<std::string_view, Part, TextHash> parts_;  // these two by an atom's text
  std::unordered_map<std::string_view, AreaNeeds, TextHash> areas_;
  std::unordered_map<std::string_view, TypeFacts, TextHash> facts_;  // by its path
  std::unordered_map<std::string, std::string_view> areas_by_name_;
  TypeRules::Memo ancestors_;
};

}  // namespace mapgraft
