// Cells and boxes, as configs, options and reports give them.
#pragma once

#include "base/fields.hpp"
#include "map/geometry.hpp"

namespace mapgraft {

// [x, y] or [x, y, z].
Coord read_coord(const Setting& setting);

// [x1, y1, x2, y2], on this level.
Box read_box(const Setting& setting, int z = 1);

}  // namespace mapgraft
