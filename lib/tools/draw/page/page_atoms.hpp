// The page's atoms, tiles and grids, each once and known by its number.
#pragma once

#include <map>
#include <set>

#include "base/json_writer.hpp"
#include "tools/draw/drawn_project.hpp"

namespace mapgraft {

// In a tile that an operation has painted over, an atom with this name stands for all that was in
// its layer before. The page knows them as -1, -2 and -3.
constexpr std::string_view stand_in_name = "/mapgraft_probe";

class PageAtoms {
 public:
  explicit PageAtoms(const TileTable& tiles) : tiles_(tiles) {}

  // Its tiles must be flat. `may_turn` is for any grid but the map's.
  size_t add_grid(const TileGrid& grid, bool may_turn);

  // Adds all that turns, a Replace and the finishing of a roll can make of the atoms so far.
  void add_what_rolls_make(DrawnProject& open);

  size_t size() const { return atoms_.size(); }
  Atom atom(size_t number) const;

  // False for one that no finished map holds, such as a marker with its hidden turn.
  bool is_shown(size_t number) const { return !finished_.contains(number); }

  // What a Replace makes of each of its targets, by outcome. -1 is nothing.
  using Outcomes = std::map<size_t, std::vector<int>>;
  const Outcomes& outcomes_of(const Operation* replace) { return outcomes_[replace]; }

  // The keys `atoms`, `tiles`, `grids`, `turned`, `mapTurned` and `finished`.
  void write(JsonWriter& json) const;

 private:
  using TurnTable =
      std::array<std::vector<int>, Turn::count>;  // an atom, its new one, east and north

  int add_atom(std::string_view text, bool may_turn);
  void add_turned(size_t number, Turner& turner, const std::vector<Turn>& turns, TurnTable& table,
                  bool may_turn);
  void add_replaced(size_t number, const Operation* op, const GridEditor& editor);

  const TileTable& tiles_;
  TileTable atoms_;  // each as a tile of its own
  std::vector<bool> may_turn_;
  std::vector<size_t> waiting_;  // new atoms, and those that have only now become able to turn
  std::map<TileId, size_t> tile_numbers_;
  std::vector<std::vector<int>> tile_atoms_;
  std::vector<std::string> grids_;  // as JSON
  TurnTable turned_, map_turned_;
  std::map<const Operation*, Outcomes> outcomes_;
  std::map<size_t, int> finished_;
  std::array<std::map<size_t, std::string>, Turn::count> obstacles_;  // by turn, and then by atom
  std::set<size_t> vouched_for_;  // large atoms that may reach past the edge of a turn
};

// A row of values as pairs: a value, and how many times it comes.
template <class Value>
std::vector<size_t> runs_of(const std::vector<Value>& values) {
  std::vector<size_t> runs;
  for (const Value value : values) {
    if (runs.empty() || runs[runs.size() - 2] != value) runs.insert(runs.end(), {value, 0});
    ++runs.back();
  }
  return runs;
}

// The keys `schematic`, `game` unless `sprites` is null, `key`, `sprites` and `atlas`.
void write_looks(JsonWriter& json, const PageAtoms& atoms, SchematicLooks& schematic,
                 LookSource* sprites);

}  // namespace mapgraft
