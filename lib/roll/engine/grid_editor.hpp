// Finds markers, and cuts, turns and pastes variants. Every grid that it works on holds ids of one
// tile table, so what it has worked out for a tile serves all later rolls.
#pragma once

#include <optional>
#include <vector>

#include "game/dialect.hpp"
#include "map/markers.hpp"
#include "map/merge.hpp"
#include "map/path_index.hpp"
#include "map/turn/turner.hpp"
#include "roll/engine/insertion.hpp"

namespace mapgraft {

// The limits on the work of one roll.
struct Budgets {
  Budget steps{limits::steps, "operations in one run"};
  Budget written{limits::cells_written, "cells written in one run"};
  Budget searched{limits::cells_searched, "cells searched in one run"};

  // Each attempt at a roll gets the whole limits on operations and written cells. What an abandoned
  // one used counts as searching, so that all attempts together are bounded too.
  void pay_for_attempt(Size map, size_t choices);
};

class GridEditor {
 public:
  // New tiles are added to the table of `map`.
  GridEditor(Map& map, const Plan& its_plan, const TypeRules& its_types, Dialect its_dialect)
      : tiles(map.tiles),
        plan(its_plan),
        types(its_types),
        dialect(its_dialect),
        merger(map.tiles),
        finder(map.tiles),
        paths(map.tiles),
        map_(map) {}

  std::vector<Marker> find(const Scope& scope, const MarkerPattern& pattern);

  // A variant's cells, unturned. A box off its file, or a tile with no turf or area, is an error.
  TileGrid cut(const Variant& variant);

  TileGrid turned(TileGrid piece, Turn turn);
  TileId turned(TileId tile, Turn turn);

  // What keeps a turn from being exact, or null. A variant with a nested config has none until that
  // has run.
  const TurnObstacle* find_obstacle(const Variant& variant, Turn turn);
  const TurnObstacle* find_obstacle(TileGrid& piece, Turn turn);

  // Those of a variant's allowed turns that have no obstacle, at a site that has this turn.
  std::vector<Turn> exact_turns(const Insertion& insertion, const Variant& variant,
                                Turn of_site = {});

  // Gives a module's turfs the base turfs that they get on this part of the grid.
  void stack_turfs(TileGrid& piece, const TileGrid& grid, Coord corner);

  // Pastes a turned variant, which has the size of `placement.box`, as far as that lies on the
  // grid. A grid that is only a window of the map has its first cell at `origin`.
  void paste(const TileGrid& piece, TileGrid& grid, const Insertion& insertion,
             const Variant& variant, const Placement& placement, Coord origin = {});

  // The part of a turned variant that lands on the grid.
  static TileGrid cropped(TileGrid piece, const Placement& placement);

  TileId without_marker(TileId tile, const MarkerPattern& marker);

  // These operations remove no markers from now on. All others do.
  void leave_out(std::set<const Operation*> operations);
  const Removals& removals() const { return removals_; }

  // A tile as the result holds it: not a pile, without removed markers and without `turn_var`.
  TileId finished(TileId tile);
  void finish(TileGrid& grid);

  // For a caller with turners of its own: the contexts of a variant's turn, and of the map's.
  const TurnContext& turn_context();
  TurnContext whole_map_context();

  // A turner for trials. Its tiles go into a table of its own.
  Turner& trial_turner();

  TileTable& tiles;
  const Plan& plan;
  const TypeRules& types;
  const Dialect dialect;
  Merger merger;
  MarkerFinder finder;
  PathIndex paths;
  Budgets budgets;
  std::function<void()> before_first_turn;  // it may still change `types`

 private:
  std::vector<Marker> find_roots(const TileGrid& grid, const RootCells& cells,
                                 const MarkerPattern& pattern);
  Turner& turner();
  TileId with_only_kept_objects(TileId tile, const KeptObjects& kept);

  Map& map_;
  std::vector<TileMemo> imports_;  // for each submap, from its tile ids to ours
  std::optional<TurnContext> turn_context_;
  std::unique_ptr<Turner> turner_;
  TileTable scratch_tiles_;  // what `trial_turner` makes, which no roll holds
  std::unique_ptr<Turner> scratch_turner_;
  std::set<const Operation*> left_out_;
  Removals removals_ = removals_of(plan);
  TileMemo finished_;
  std::map<std::pair<const Variant*, size_t>, const TurnObstacle*> obstacles_;
  std::unordered_map<uint64_t, TileId, PairHash> stacked_;
  TypeRules::Memo turf_facts_;
  std::map<const KeptObjects*, TileMemo> kept_;
  TypeRules::Memo kept_facts_;
  bool has_turned_markers_ = false;
};

// Whether the map or any of the plan's submaps has cable states.
bool has_cable_states(const Map& map, const Plan& plan, const TypeRules& types);

}  // namespace mapgraft
