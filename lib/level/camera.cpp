// The editor's camera: where it is, and the cube and face that it looks at.
#include "level/editor.hpp"

#include <array>
#include <cmath>
#include <limits>

namespace mapgraft {

Point Camera::ahead() const {
  const double length = std::sqrt(heading.x * heading.x + heading.y * heading.y);
  return {heading.x / length, heading.y / length, 0};
}

// Walks the cells that the ray passes, always through the nearest of the three next faces.
std::optional<Aim> Camera::aim(const Level& level) const {
  constexpr int farthest = 4096;
  const Coord start = position.cell();
  std::array<int, 3> cell = {start.x, start.y, start.z};
  const std::array<double, 3> from = {position.x, position.y, position.z};
  const std::array<double, 3> along = {gaze.x, gaze.y, gaze.z};
  const auto distance = [&](size_t axis) {
    if (along.at(axis) == 0) return std::numeric_limits<double>::infinity();
    return (cell.at(axis) + (along.at(axis) > 0 ? 0.5 : -0.5) - from.at(axis)) / along.at(axis);
  };
  for (int step = 0; step < farthest; ++step) {
    size_t axis = distance(0) <= distance(1) ? 0 : 1;
    if (distance(2) < distance(axis)) axis = 2;
    std::array<int, 3> normal{};
    normal.at(axis) = along.at(axis) > 0 ? -1 : 1;
    cell.at(axis) -= normal.at(axis);
    const Coord cube{cell[0], cell[1], cell[2]};
    if (level.at(cube) != no_cube) return Aim{cube, {normal[0], normal[1], normal[2]}};
  }
  return std::nullopt;
}

}  // namespace mapgraft
