#include "tools/draw/drawn_project.hpp"

namespace mapgraft {
DrawnProject::DrawnProject(const Files& files, const std::string& path, Options options,
                           CodebaseCache* cache, const OnFailure& on_failure)
    : OpenProject(files, path, std::move(options), cache, on_failure) {
  require_within(project.map.grid.size().cells(), limits::preview_cells, "cells in a preview",
                 {path});
}

SchematicLooks& DrawnProject::schematic() {
  if (!schematic_) {
    const Codebase* code = codebase().codebase.get();
    const bool has_numbered_cables =
        code == nullptr && has_cable_states(project.map, project.plan, TypeRules());
    schematic_ = std::make_unique<SchematicLooks>(
        SchematicLooks::Setting{types(), code, has_numbered_cables});
  }
  return *schematic_;
}

SpriteLooks* DrawnProject::sprites() {
  if (!sprites_ && codebase().codebase)
    sprites_ = std::make_unique<SpriteLooks>(schematic(), request.files, icon_warnings_);
  return sprites_.get();
}

LookSource& DrawnProject::best_looks() {
  if (sprites() != nullptr) return *sprites_;
  return schematic();
}

bool DrawnProject::is_marker(std::string_view path) {
  return project.plan.has_marker(path) ||
         (codebase_if_read() != nullptr ? types() : project.rules.types).facts(path).role ==
             Role::marker;
}

TileGrid DrawnProject::finished(TileGrid grid, Turn turn) {
  editor.tiles.reset_budget();
  editor.finish(grid);
  if (turn.is_none()) return grid;
  if (!turner_) {
    turner_ = std::make_unique<Turner>(editor.tiles, editor.tiles,
                                       turn_context_.emplace(editor.whole_map_context()));
  }
  return turner_->turn(grid, turn);
}

TileGrid DrawnProject::cells_of(const Variant& variant) {
  const Map& file = variant.source->map;
  if (variant.box.size.cells() > limits::preview_cells)
    return TileGrid({}, editor.tiles.intern(noop_tile));
  TileGrid cells(variant.box.size, editor.tiles.intern(noop_tile));
  variant.box.for_each([&](Coord at) {
    if (file.grid.size().holds(at))
      cells[at.into_box(variant.box.corner)] =
          editor.tiles.intern(file.tiles, file.grid[at], TileTable::Storage::view);
  });
  return cells;
}

Warnings DrawnProject::sprite_warnings() {
  Warnings warnings = icon_warnings_;
  if (sprites_) sprites_->warn_of_stand_ins(warnings);
  if (const std::optional<Error> error = codebase_error())
    warnings.add(error->where, error->cause + "; the map is drawn as a schematic");
  return warnings;
}

}  // namespace mapgraft
