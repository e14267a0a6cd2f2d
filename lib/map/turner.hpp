// Turns and flips grids, working on each distinct atom and tile once.
#pragma once

#include <array>
#include <map>
#include <set>
#include <string>

#include "map/map.hpp"
#include "map/turn_atom.hpp"

namespace mapgraft {

// One line for each type that the rules say too little about to turn it with certainty.
using TurnWarnings = std::set<std::string>;

// What a turn must know beyond the rules.
struct TurnContext {
  const TypeRules& rules;
  PathSet markers{};  // these are not turned
  PathSet sites{};    // insert markers: not turned, but given `turn_var`
  bool cables_have_states = false;
  PathSet future_sites{};  // a Replace may make sites of these: turned, and given `turn_var`
};

// Whether any cable of the map has an icon_state, where that is all there is to go by.
bool has_cable_states(const Map& map, const TypeRules& rules);

class Turner {
 public:
  // The two tables may be one. Each turn adds its warnings to `warnings`.
  Turner(const TileTable& from, TileTable& into, const TurnContext& context, TurnWarnings& warnings)
      : from_(from), into_(into), context_(context), warnings_(warnings) {}

  // Makes room for about this many distinct atoms.
  void expect_atoms(size_t count, Turn turn);

  // The grid's tiles must be flat.
  TileGrid turn(const TileGrid& grid, Turn turn);

  // One tile, as if each of its atoms covered one cell.
  TileId turn(TileId tile, Turn turn);

  struct Turned {
    std::string_view text;  // lasts as long as the turner
    Step shift;
  };

  // One atom, whose text must outlive the turner.
  Turned turned(const Atom& atom, Turn turn);

 private:
  struct Memo {
    TileTable atoms;  // each as a tile of its own, for its id
    std::vector<Turned> turned_atoms;
    TileMemo tiles;
    std::vector<bool> with_large_atoms;  // by tile
  };

  Turned turn_anew(const Atom& atom, Turn turn);
  TileId turn_anew(TileId tile, Turn turn);
  void move_large_atoms(const TileGrid& before, TileGrid& after, Turn turn);

  const TileTable& from_;
  TileTable& into_;
  const TurnContext& context_;
  TurnWarnings& warnings_;
  std::array<Memo, Turn::count> memos_;
  TypeRules::Memo facts_;
  std::string scratch_;
};

void add_turn_warnings(const TurnWarnings& turn_warnings, Warnings& warnings);

// A whole map, turned. Tiles that the turn leaves alone keep their keys.
Map turn_map(const Map& map, Turn turn, const TurnContext& context, TurnWarnings& warnings);

// The same for a map that has no config.
Map turn_plain_map(const Map& map, Turn turn, const TypeRules& rules, Warnings& warnings);

}  // namespace mapgraft
