// Edits to a level, each undone and redone whole. No edit overwrites a cube.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_writer.hpp"
#include "level/level.hpp"

namespace mapgraft {

struct Aim {
  Coord cube;
  Coord normal;  // of the face that is seen: one of its three parts is 1 or -1
};

struct Camera {
  Point position;
  Point gaze{0, 1, 0};     // of any length but 0
  Point heading{0, 1, 0};  // the last horizontal gaze, for when it is straight up or down

  // On the level, as the camera faces. Rows count down the screen, so with +y ahead, right is -x.
  Point ahead() const;
  Point right() const { return {-ahead().y, ahead().x, 0}; }

  // The first cube along the gaze, but for one that the camera is inside.
  std::optional<Aim> aim(const Level& level) const;
};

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

// Runs one command, such as "copy 3", and says in a line what it did. A failure changes nothing.
std::string run_command(Editor& editor, std::string_view command);

// The level's header and size, the camera and its aim, into an open object.
void describe_editor(const Editor& editor, JsonWriter& json);

}  // namespace mapgraft
