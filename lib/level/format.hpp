// The .lvl file: a JSON header, a "-LEVEL-" line, and slices parted by "-Z-" lines.
#pragma once

#include <string>

#include "base/source.hpp"
#include "level/level.hpp"

namespace mapgraft {

Level read_level(const Source& source);

// Cropped to the cubes, with their corner at (0,0,0). The origin and the lights move with them.
std::string write_level(const Level& level, const Point& origin);

}  // namespace mapgraft
