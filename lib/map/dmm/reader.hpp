// Reads a .dmm file, classic or TGM.
#pragma once

#include "base/source.hpp"
#include "map/dmm/scanner.hpp"
#include "map/map.hpp"

namespace mapgraft {

// Whether to fill in Map::lines. It costs a pass over the file.
enum class Lines { skip, keep };

// The map takes over the source's bytes, so that a TGM tile is never copied.
Map read_dmm(Source source, Warnings& warnings, Lines lines = Lines::skip,
             const Scanner& scanner = best_scanner());

// Map::line_at, for a map that may have been read without its lines. That reads the file again, so
// it is only for errors.
int find_line_at(const Map& map, Coord at);

}  // namespace mapgraft
