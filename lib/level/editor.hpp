// Edits to a level, each undone and redone whole. No edit overwrites a cube.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "level/camera.hpp"
#include "level/level.hpp"

namespace mapgraft {

class Editor {
 public:
  explicit Editor(Level level) : level_(std::move(level)), home_(level_.origin) {
    camera.position = home_;
  }

  const Level& level() const { return level_; }
  void reset_camera() { camera = {home_}; }

  // Each returns the number of cubes that it added.
  size_t place(Coord cell, CubeKind kind);
  size_t copy(const Aim& aim, int count);
  size_t rectangle(Coord cube);
  size_t room(Coord cube);

  void erase(Coord cube);
  void light();
  void set_next_level(std::optional<std::string> name);

  // False if there is nothing to undo or redo.
  bool undo();
  bool redo();

  // The level as a save writes it, with the camera as its origin.
  std::string saved_text() const;
  size_t version() const { return done_ == 0 ? 0 : history_[done_ - 1].version; }
  void mark_saved() { saved_ = version(); }
  bool has_unsaved_edits() const { return saved_ != version(); }

  Camera camera;

 private:
  struct Edit {
    std::vector<Coord> cells{};
    CubeKind kind = no_cube;
    bool removes = false;
    std::optional<Point> light{};
    std::optional<std::optional<std::string>> next_level{};  // the value that undo or redo swaps in
    size_t version = 0;
  };

  CubeKind kind_of(Coord cube) const;
  size_t add_cubes(std::vector<Coord> cells, CubeKind kind);
  void commit(Edit edit);
  void play(Edit& edit, bool forwards);

  Level level_;
  Point home_;
  std::vector<Edit> history_;
  size_t done_ = 0;
  size_t versions_ = 0;
  size_t saved_ = 0;
};

}  // namespace mapgraft
