#include "tools/draw/open_project.hpp"

#include "tools/check/check.hpp"

namespace mapgraft {
namespace {

Options with_a_seed(Options options) {
  if (!options.seed && !options.replay) options.seed = "1";
  return options;
}

}  // namespace

OpenProject::OpenProject(const Files& files, const std::string& path, Options options,
                         CodebaseCache& cache)
    : request(files, path, reading_code(with_a_seed(std::move(options)), cache)),
      project(request, Lines::keep),
      roller(project),
      editor(roller.editor()),

      cache_(cache),
      types_(project.rules.types) {
  require_within(project.map.grid.size().cells(), limits::preview_cells, "cells in a preview",
                 {path});
}

const FoundCodebase& OpenProject::codebase() {
  if (found_) return *found_;
  const FoundCodebase& found = found_.emplace(find_codebase(request, project.rules, cache_));
  if (found.codebase) types_ = found.codebase->along_parents(types_);
  return found;
}

RollTracker& OpenProject::tracker() {
  if (!tracker_) {
    analysis_ = std::make_unique<Analysis>(request, project, roller);
    tracker_ = std::make_unique<RollTracker>(*analysis_);
  }
  return *tracker_;
}

CheckResult OpenProject::check() {
  // What other rolls would warn of is among the findings, and is not for this roll's report.
  Warnings warnings = request.warnings();
  return check_project(analysis(), warnings, codebase());
}

SchematicLooks& OpenProject::schematic() {
  if (!schematic_) {
    const Codebase* code = codebase().codebase.get();
    const bool has_numbered_cables =
        code == nullptr && has_cable_states(project.map, project.plan, TypeRules());
    schematic_ = std::make_unique<SchematicLooks>(
        SchematicLooks::Setting{types_, code, has_numbered_cables});
  }
  return *schematic_;
}

SpriteLooks* OpenProject::sprites() {
  if (!sprites_ && codebase().codebase)
    sprites_ = std::make_unique<SpriteLooks>(schematic(), request.files, icon_warnings_);
  return sprites_.get();
}

LookSource& OpenProject::best_looks() {
  if (sprites() != nullptr) return *sprites_;
  return schematic();
}

bool OpenProject::is_marker(std::string_view path) const {
  return project.plan.has_marker(path) || types_.facts(path).role == Role::marker;
}

TileGrid OpenProject::finished(TileGrid grid, Turn turn) {
  editor.tiles.reset_budget();
  editor.finish(grid);
  if (turn.is_none()) return grid;
  if (!turner_) {
    turner_ = std::make_unique<Turner>(editor.tiles, editor.tiles,
                                       turn_context_.emplace(editor.whole_map_context()));
  }
  return turner_->turn(grid, turn);
}

TileGrid OpenProject::cells_of(const Variant& variant) {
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

Warnings OpenProject::sprite_warnings() {
  Warnings warnings = icon_warnings_;
  if (sprites_) sprites_->warn_of_stand_ins(warnings);
  if (found_ && found_->error)
    warnings.add(found_->error->where, found_->error->cause + "; the map is drawn as a schematic");
  return warnings;
}

}  // namespace mapgraft
