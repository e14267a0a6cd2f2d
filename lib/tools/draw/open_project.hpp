// A project that is open for drawing. Its codebase, analysis and looks are made when first asked
// for.
#pragma once

#include <memory>

#include "tools/check/findings.hpp"
#include "tools/code/finder.hpp"
#include "tools/draw/looks/sprite_looks.hpp"
#include "tools/search/tracked_roll.hpp"

namespace mapgraft {

class OpenProject {
 public:
  // With no seed and no replay, the seed is 1. The cache must outlive it.
  OpenProject(const Files& files, const std::string& path, Options options, CodebaseCache& cache);

  const FoundCodebase& codebase();
  const Codebase* codebase_if_read() const { return found_ ? found_->codebase.get() : nullptr; }
  RollTracker& tracker();
  Analysis& analysis() { return tracker().analysis; }
  CheckResult check();

  SchematicLooks& schematic();
  SpriteLooks* sprites();  // null if there is no codebase
  LookSource& best_looks();
  bool is_marker(std::string_view path) const;

  // A grid of a roll as a run would write it: with no removed markers, and with this turn made.
  TileGrid finished(TileGrid grid, Turn turn = {});

  // A variant's cells even if it cannot be inserted: noop where its box leaves its file. One that
  // is too large for any map that can be drawn has a single cell.
  TileGrid cells_of(const Variant& variant);

  // What has gone wrong with the sprites so far.
  Warnings sprite_warnings();

  Request request;
  const Project project;
  Roller roller;
  GridEditor& editor;

 private:
  CodebaseCache& cache_;
  std::optional<FoundCodebase> found_;
  std::unique_ptr<Analysis> analysis_;
  std::unique_ptr<RollTracker> tracker_;
  TypeRules types_;  // they follow the codebase's parents, once it is read
  Warnings icon_warnings_;
  std::unique_ptr<SchematicLooks> schematic_;
  std::unique_ptr<SpriteLooks> sprites_;
  std::optional<TurnContext> turn_context_;
  std::unique_ptr<Turner> turner_;
};

}  // namespace mapgraft
