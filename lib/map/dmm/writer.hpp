// Writes a map as TGM, in the exact layout that the game's fast loader splits on.
#pragma once

#include "base/buffer.hpp"
#include "base/error.hpp"
#include "map/map.hpp"

namespace mapgraft {

// The bytes depend only on the map's cells and on its file's keys.
Buffer write_tgm(const Map& map, Warnings& warnings);

// The same for a map that is no longer needed, and whose cells are flat. Fresh pages are half of a
// cold call's cost, so where it can, this writes over the buffer that the map was read into.
Buffer write_tgm(Map&& map, Warnings& warnings);

// The classic layout, with a line for each tile. Its cells must be flat.
Buffer write_classic(const Map& map, Warnings& warnings);

// All give this warning, for a map with more distinct tiles than BYOND's compiler takes.
constexpr size_t compiler_tiles = 65'528;
void warn_of_too_many_tiles(size_t count, Warnings& warnings);

}  // namespace mapgraft
