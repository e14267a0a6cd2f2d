// Reads the blocks of keys that follow a dictionary.
#pragma once

#include "base/source.hpp"
#include "map/dmm/key_index.hpp"
#include "map/dmm/scanner.hpp"
#include "map/map.hpp"

namespace mapgraft {

// The grid that the blocks from `start` to the end of the file spell.
TileGrid read_grid(const Source& source, size_t start, const KeyIndex& keys,
                   const Scanner& scanner);

// Where those blocks spell the key of a cell of that grid.
size_t find_key_offset(const Source& source, size_t start, size_t key_length, Coord cell);

}  // namespace mapgraft
