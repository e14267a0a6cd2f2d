// The editor's camera: where it is, and the cube and face that it looks at.
#pragma once

#include <optional>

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

}  // namespace mapgraft
