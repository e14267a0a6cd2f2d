// A level in the forms that the painters and the page take.
#pragma once

#include "level/level.hpp"
#include "map/map.hpp"

namespace mapgraft {

// A level as a map whose turfs are its cubes, with its origin and lights as objects. Each has
// its character in the var `cube`.
Map map_of_level(const Level& level);

}  // namespace mapgraft
