#include "roll/engine/grid_editor.hpp"

#include "base/text.hpp"

namespace mapgraft {

void Budgets::pay_for_attempt(Size map, size_t choices) {
  constexpr uint64_t per_attempt = 20'000;
  constexpr uint64_t per_choice = 1000;
  const uint64_t cost = per_attempt + map.cells() + per_choice * choices + written.used();
  steps.reset();
  written.reset();
  searched.charge(cost);
}

std::vector<Marker> GridEditor::find(const Scope& scope, const MarkerPattern& pattern) {
  if (scope.root_cells) return find_roots(scope.grid, *scope.root_cells, pattern);
  budgets.searched.charge(scope.grid.size().cells() +
                          finder.unread_tiles(pattern) * MarkerFinder::cost_of_a_tile);
  return finder.find(scope.grid, pattern);
}

std::vector<Marker> GridEditor::find_roots(const TileGrid& grid, const RootCells& cells,
                                           const MarkerPattern& pattern) {
  std::vector<Marker> roots;
  const auto listed = cells.find(pattern.text);
  if (listed == cells.end()) return roots;
  for (const Coord at : listed->second) {
    if (!grid.size().holds(at)) continue;
    const std::string_view tile = tiles.text(tiles.flatten(grid[at]));
    budgets.searched.charge(tile.size());
    if (const std::optional<Atom> root = pattern.find_on(tile)) roots.push_back({at, *root});
  }
  return roots;
}

TileGrid GridEditor::cut(const Variant& variant) {
  const Size file = variant.source->map.grid.size();
  if (!variant.box.lies_in(file)) {
    require_inside(variant.box, file, "the box of variant " + in_quotes(variant.name), "this file",
                   variant.where());
  }
  budgets.written.charge(variant.box.size.cells());
  imports_.resize(plan.submaps.size());
  TileGrid piece = import_box(variant.source->map, variant.box, tiles,
                              imports_[variant.source->number], TileTable::Storage::view);
  merger.require_whole_tiles(piece, [&](Coord cell) {
    const Coord drawn = cell.from_box(variant.box.corner);
    return std::pair(variant.where(drawn), drawn);
  });
  return piece;
}

TileId GridEditor::with_only_kept_objects(TileId tile, const KeptObjects& kept) {
  return kept_[&kept].get(tiles.flatten(tile), [&](TileId id) {
    tiles.charge_for_memo();
    return tiles.intern(with_atoms_changed(tiles.text(id), [&](const Atom& atom) {
      const bool stays = atom.layer() != Layer::object || kept.has(atom.path, types, &kept_facts_);
      return stays ? atom.text : "";
    }));
  });
}

void GridEditor::paste(const TileGrid& piece, TileGrid& grid, const Insertion& insertion,
                       const Variant& variant, const Placement& placement, Coord origin) {
  const Box window{origin, grid.size()};
  if (!placement.box.overlaps(window)) return;
  const Box part = placement.box.intersected(window);
  budgets.written.charge(part.size.cells());
  const bool has_one_rule = !insertion.drop_box && insertion.kept.is_empty();
  if (has_one_rule && part == placement.box)
    return merger.paste(piece, grid, part.corner.into_box(origin),
                        insertion.objects_at(variant, {}));

  part.for_each([&](Coord at) {
    const TileId top = piece[at.into_box(placement.box.corner)];
    TileId& cell = grid[at.into_box(origin)];
    const MapObjects rule = insertion.objects_at(variant, placement.source_of(at));
    cell = insertion.kept.is_empty() || !merger.clears(top, rule)
               ? merger.merge(top, cell, rule)
               : merger.merge(top, with_only_kept_objects(cell, insertion.kept), MapObjects::keep);
  });
}

TileGrid GridEditor::cropped(TileGrid piece, const Placement& placement) {
  if (placement.box == placement.whole) return piece;
  return piece.cut({placement.box.corner.into_box(placement.whole.corner), placement.box.size});
}

TileId GridEditor::without_marker(TileId tile, const MarkerPattern& marker) {
  const auto keep = [&](const Atom& atom) { return marker.fits(atom) ? "" : atom.text; };
  return tiles.intern(with_atoms_changed(tiles.text(tiles.flatten(tile)), keep));
}

bool has_cable_states(const Map& map, const Plan& plan, const TypeRules& types) {
  const auto has_any = [&](const Submap& it) { return has_cable_states(it.map, types); };
  return has_cable_states(map, types) || std::ranges::any_of(plan.submaps, has_any);
}

const TurnContext& GridEditor::turn_context() {
  if (turn_context_) return *turn_context_;
  if (before_first_turn) before_first_turn();
  const bool states = has_cable_states(map_, plan, types);
  return turn_context_.emplace(
      TurnContext{types, plan.other_markers, plan.insert_markers, states, plan.replaced_types});
}

Turner& GridEditor::turner() {
  if (!turner_) turner_ = std::make_unique<Turner>(tiles, tiles, turn_context());
  has_turned_markers_ = true;
  return *turner_;
}

TileGrid GridEditor::turned(TileGrid piece, Turn turn) {
  tiles.flatten(piece);
  if (turn.is_none()) return piece;
  budgets.written.charge(piece.size().cells());
  return turner().turn(piece, turn);
}

TileId GridEditor::turned(TileId tile, Turn turn) {
  return turn.is_none() ? tiles.flatten(tile) : turner().turn(tiles.flatten(tile), turn);
}

const TurnObstacle* GridEditor::find_obstacle(TileGrid& piece, Turn turn) {
  if (turn.is_none()) return nullptr;
  tiles.flatten(piece);
  return turner().find_obstacle(piece, turn);
}

const TurnObstacle* GridEditor::find_obstacle(const Variant& variant, Turn turn) {
  if (turn.is_none() || variant.nested != nullptr) return nullptr;
  if (const auto known = obstacles_.find({&variant, turn.number()}); known != obstacles_.end())
    return known->second;
  // The answer serves all later rolls, so this one does not pay for it.
  const Budgets spent = std::exchange(budgets, {});
  std::optional<TileGrid> piece;
  try {
    piece = cut(variant);
  } catch (const Error& error) {
    if (error.code == ErrorCode::limit) throw;  // any other comes again when the variant is pasted
  }
  budgets = spent;
  const TurnObstacle* obstacle = piece ? find_obstacle(*piece, turn) : nullptr;
  return obstacles_[{&variant, turn.number()}] = obstacle;
}

std::vector<Turn> GridEditor::exact_turns(const Insertion& insertion, const Variant& variant,
                                          Turn of_site) {
  std::vector<Turn> turns = insertion.turns_for(variant);
  std::erase_if(turns,
                [&](Turn turn) { return find_obstacle(variant, turn.then(of_site)) != nullptr; });
  return turns;
}

void GridEditor::stack_turfs(TileGrid& piece, const TileGrid& grid, Coord corner) {
  TileId* next = piece.cells().data();
  Box{corner, piece.size()}.for_each([&](Coord at) {
    TileId& top = *next++;
    if (is_all_noop(tiles.text(top))) return;
    const TileTable::Pile* pile = tiles.pile(grid[at]);
    const TileId under = pile != nullptr ? pile->top : grid[at];
    const uint64_t pair = uint64_t{top} << 32 | under;
    top = cached(stacked_, pair, [&] {
      tiles.charge_for_memo();
      return tiles.intern(
          stacked_on(tiles.text(top), tiles.text(under), plan.turf_types, turf_facts_),
          tiles.paths(top));
    });
  });
}

void GridEditor::leave_out(std::set<const Operation*> operations) {
  if (operations == left_out_) return;
  left_out_ = std::move(operations);
  removals_ = removals_of(plan, left_out_);
  finished_ = {};
}

TileId GridEditor::finished(TileId tile) {
  return finished_.get(tiles.flatten(tile), [&](TileId id) {
    const std::string_view text = tiles.text(id);
    if (removals_.is_empty() && (id < map_.keys.size() || !contains(text, turn_var))) return id;
    const std::string kept = without_turns(with_atoms_changed(
        text, [&](const Atom& atom) { return removals_.has(atom) ? "" : atom.text; }));
    return kept == text ? id : tiles.intern(kept);
  });
}

void GridEditor::finish(TileGrid& grid) {
  if (!has_turned_markers_ && removals_.is_empty()) {
    return tiles.flatten(grid);
  }
  for (TileId& cell : grid.cells()) cell = finished(cell);
}

TurnContext GridEditor::whole_map_context() {
  TurnContext context = turn_context();
  context.markers.merge(context.sites);
  context.sites.clear();
  context.future_sites.clear();
  return context;
}

Turner& GridEditor::trial_turner() {
  if (!scratch_turner_) {
    scratch_turner_ = std::make_unique<Turner>(tiles, scratch_tiles_, turn_context());
  }
  scratch_tiles_.reset_budget();
  return *scratch_turner_;
}

}  // namespace mapgraft
