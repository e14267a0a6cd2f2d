// A .lvl level: cubes in space, a starting point and lights.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "base/source.hpp"
#include "map/geometry.hpp"

namespace mapgraft {

// A cube at whole coordinates reaches half a unit from them each way.
struct Point {
  double x = 0;
  double y = 0;
  double z = 0;

  static Point of(Coord cell) { return {1.0 * cell.x, 1.0 * cell.y, 1.0 * cell.z}; }

  bool operator==(const Point&) const = default;
  Point moved(const Point& by, double times = 1) const {
    return {x + by.x * times, y + by.y * times, z + by.z * times};
  }
  Coord cell() const;  // rounded half away from zero
  std::string text() const;
};

// Refuses a point past the limit on coordinates.
void require_in_range(const Point& point, const Location& where = {});

// A cube's kind is its character.
using CubeKind = char32_t;
constexpr CubeKind no_cube = U' ';
constexpr CubeKind metal_cube = U'M';  // takes no portal
constexpr CubeKind lava_cube = U'L';   // kills
constexpr CubeKind exit_cube = U'X';

std::string kind_text(CubeKind kind);

struct CubeTraits {
  bool is_solid;
  bool takes_portal;
  bool kills;
  bool is_exit;
};
CubeTraits traits_of(CubeKind kind);

// Takes one character off `text`. Nothing if that is not UTF-8, or is a control character.
std::optional<CubeKind> take_kind(std::string_view& text);

// Its coordinates count from 0 and may be negative: x is the column, y the row and z the slice.
struct Level {
  Point origin{0, 0, 2};
  std::optional<std::string> next_level;
  std::vector<Point> lights;
  std::vector<Json> other_keys;  // of the header
  std::map<Coord, CubeKind> cubes;

  CubeKind at(Coord cell) const;
  std::optional<Box> bounds() const;

  // The bounds, or with no cubes, the one cell at (0,0,0).
  Box frame() const { return bounds().value_or(Box{{0, 0, 0}, {}}); }

  // "x y z character", tab-separated and sorted.
  std::string cells() const;
};

// Where a level's cell lies on a map of its frame. The first row is the northernmost.
inline Coord map_cell(Coord cell, const Box& frame) {
  const Coord at = cell.into_box(frame.corner);
  return {at.x, frame.size.y + 1 - at.y, at.z};
}

Level read_level(const Source& source);

// Cropped to the cubes, with their corner at (0,0,0). The origin and the lights move with them.
std::string write_level(const Level& level, const Point& origin);

}  // namespace mapgraft
