// Turns and flips grids, working on each distinct atom and tile once.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>

#include "game/type_rules.hpp"
#include "map/atom.hpp"
#include "map/geometry.hpp"
#include "map/map.hpp"

namespace mapgraft {

// Why a turn is not known to be exact. Such a turn is never made.
struct TurnObstacle {
  std::string type;
  std::string cause;  // it goes on from the type's path
  std::string rule;   // the key of the rules file that would make the turn exact, or ""

  std::string text() const { return type + " " + cause; }
  std::string advice() const;

  auto operator<=>(const TurnObstacle&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct TurnedAtom {
  std::string text;
  Step shift{};  // how far it must move to cover the cells that it covered before
  std::optional<TurnObstacle> obstacle{};
};

// `cables_have_states`: a cable with no icon_state is "0-1", and does not join by itself.
TurnedAtom turn_atom(const Atom& atom, Turn turn, const TypeRules& rules, TypeRules::Memo& memo,
                     bool cables_have_states);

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
  // The two tables may be one.
  Turner(const TileTable& from, TileTable& into, const TurnContext& context)
      : from_(from), into_(into), context_(context) {}

  // Makes room for about this many distinct atoms.
  void expect_atoms(size_t count, Turn turn);

  // The grid's tiles must be flat. It is turned even if there is an obstacle.
  TileGrid turn(const TileGrid& grid, Turn turn);

  // What keeps this turn of a grid from being exact, or null. It lasts as long as the turner.
  const TurnObstacle* find_obstacle(const TileGrid& grid, Turn turn);

  bool is_vouched_for(std::string_view type) const { return context_.rules.facts(type).is_exact; }

  // One tile, as if each of its atoms covered one cell.
  TileId turn(TileId tile, Turn turn);

  struct Turned {
    std::string_view text;  // lasts as long as the turner
    Step shift;
    const TurnObstacle* obstacle;
  };

  // One atom, whose text must outlive the turner.
  Turned turned(const Atom& atom, Turn turn);

 private:
  struct Memo {
    TileTable atoms;  // each as a tile of its own, for its id
    std::vector<Turned> turned_atoms;
    TileMemo tiles;
    std::vector<bool> with_large_atoms;  // by tile
    std::map<TileId, const TurnObstacle*> obstacles;
  };

  Turned turn_anew(const Atom& atom, Turn turn);
  TileId turn_anew(TileId tile, Turn turn);
  void move_large_atoms(const TileGrid& before, TileGrid& after, Turn turn);
  template <class Visit>
  void for_each_cell_with_large_atoms(const TileGrid& grid, Turn turn, Visit visit);

  const TileTable& from_;
  TileTable& into_;
  const TurnContext& context_;
  std::set<TurnObstacle> obstacles_;
  std::array<Memo, Turn::count> memos_;
  TypeRules::Memo facts_;
  std::string scratch_;
};

// A whole map, turned; or else what stands in the way. Tiles that the turn leaves alone keep their
// keys.
std::variant<Map, TurnObstacle> turn_map(const Map& map, Turn turn, const TurnContext& context);

// The same for a map that has no config. An obstacle is an error.
Map turn_plain_map(const Map& map, Turn turn, const TypeRules& rules);

// "turned by 90", "mirrored" or "mirrored and turned by 90".
std::string describe(Turn turn);

// The error for a turn of `what`, such as "the map", that cannot be made.
Error refusal_to_turn(std::string_view what, Turn turn, const TurnObstacle& obstacle);

}  // namespace mapgraft
