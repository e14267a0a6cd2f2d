#include "engine/grid_editor.hpp"

#include "base/text.hpp"

namespace mapgraft {

std::vector<Marker> GridEditor::find(const Scope& scope, const MarkerPattern& pattern) {
  const auto& cells = scope.root_cells;
  budgets.searched.charge(
      (cells ? cells->size() * MarkerFinder::cost_of_a_tile : scope.grid.size().cells()) +
      finder.unread_tiles(pattern) * MarkerFinder::cost_of_a_tile);
  return cells ? finder.find(scope.grid, pattern, *cells) : finder.find(scope.grid, pattern);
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

void GridEditor::paste(const TileGrid& piece, TileGrid& grid, Coord corner, MapObjects objects) {
  budgets.written.charge(piece.size().cells());
  merger.paste(piece, grid, corner, objects);
}

TileGrid GridEditor::cropped(TileGrid piece, const Placement& placement) {
  if (placement.box == placement.whole) return piece;
  return piece.cut({placement.box.corner.into_box(placement.whole.corner), placement.box.size});
}

TileId GridEditor::without_marker(TileId tile, const MarkerPattern& marker) {
  std::string kept;
  for_each_atom(tiles.text(tiles.flatten(tile)), [&](const Atom& atom) {
    if (!marker.fits(atom)) append_atoms(kept, atom.text);
  });
  return tiles.intern(kept);
}

bool has_cable_states(const Map& map, const Plan& plan, const TypeRules& types) {
  bool states = has_cable_states(map, types);
  for (const Submap& submap : plan.submaps) states = states || has_cable_states(submap.map, types);
  return states;
}

const TurnContext& GridEditor::turn_context() {
  if (turn_context_) return *turn_context_;
  const bool states = has_cable_states(map_, plan, types);
  return turn_context_.emplace(
      TurnContext{types, plan.other_markers, plan.insert_markers, states, plan.replaced_types});
}

Turner& GridEditor::turner() {
  if (!turner_) turner_ = std::make_unique<Turner>(tiles, tiles, turn_context(), turn_warnings);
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

TileId GridEditor::finished(TileId tile) {
  return finished_.get(tiles.flatten(tile), [&](TileId id) {
    const std::string_view text = tiles.text(id);
    const bool removes = !plan.removed_markers.empty() || !plan.removed_types.empty();
    if (!removes && (id < map_.keys.size() || !contains(text, turn_var))) return id;
    std::string kept;
    for_each_atom(text, [&](const Atom& atom) {
      if (atom.layer() == Layer::object &&
          (plan.removed_markers.contains(atom.path) || is_any_of(atom.path, plan.removed_types))) {
        return;
      }
      append_atoms(kept, atom.text);
    });
    kept = without_turns(std::move(kept));
    return kept == text ? id : tiles.intern(kept);
  });
}

void GridEditor::finish(TileGrid& grid) {
  if (!has_turned_markers_ && plan.removed_markers.empty() && plan.removed_types.empty()) {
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

Map GridEditor::turn_whole_map(Turn turn) {
  Map result = turn_map(map_, turn, whole_map_context(), turn_warnings);
  result.file = std::move(map_.file);  // so that the writer can reuse this buffer
  return result;
}

Turner& GridEditor::trial_turner() {
  if (!scratch_turner_) {
    scratch_turner_ =
        std::make_unique<Turner>(tiles, scratch_tiles_, turn_context(), turn_warnings);
  }
  scratch_tiles_.reset_budget();
  return *scratch_turner_;
}

}  // namespace mapgraft
