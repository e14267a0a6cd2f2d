// A project that is open for drawing. Its looks are made when first asked for.
#pragma once

#include <memory>

#include "tools/code/finder.hpp"
#include "tools/draw/looks/sprite_looks.hpp"
#include "tools/search/open_project.hpp"

namespace mapgraft {

class DrawnProject : public OpenProject {
 public:
  DrawnProject(const Files& files, const std::string& path, Options options,
               CodebaseCache* cache = nullptr, const OnFailure& on_failure = {});

  SchematicLooks& schematic();
  SpriteLooks* sprites();  // null if there is no codebase
  LookSource& best_looks();
  bool is_marker(std::string_view path);

  // A grid of a roll as a run would write it: with no removed markers, and with this turn made.
  TileGrid finished(TileGrid grid, Turn turn = {});

  // A variant's cells even if it cannot be inserted: noop where its box leaves its file. One that
  // is too large for any map that can be drawn has a single cell.
  TileGrid cells_of(const Variant& variant);

  // What has gone wrong with the sprites so far.
  Warnings sprite_warnings();

 private:
  Warnings icon_warnings_;
  std::unique_ptr<SchematicLooks> schematic_;
  std::unique_ptr<SpriteLooks> sprites_;
  std::optional<TurnContext> turn_context_;
  std::unique_ptr<Turner> turner_;
};

}  // namespace mapgraft
