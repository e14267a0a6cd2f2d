// Where one can walk in and around a box, before a variant and after it.
#pragma once

#include <optional>

#include "map/grid.hpp"

namespace mapgraft {

// 1 for a cell that can be walked on. Both grids cover the same window, with `box` inside it.
using Walkable = Grid<uint8_t>;

// A cell in or next to the box that has one way out, and did not before.
std::optional<Coord> find_new_dead_end(const Walkable& before, const Walkable& after,
                                       const Box& box);

// Two entrances of the box that were joined, and no longer are.
std::optional<std::pair<Coord, Coord>> find_cut_path(const Walkable& before, const Walkable& after,
                                                     const Box& box);

}  // namespace mapgraft
