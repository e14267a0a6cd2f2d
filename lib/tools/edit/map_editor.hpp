// Changes the cells of a map file, and leaves its keys, its comments and its layout as they are.
#pragma once

#include <vector>

#include "base/file_changes.hpp"
#include "base/source.hpp"
#include "map/map.hpp"

namespace mapgraft {

// `map` is what `source` reads as. `wanted` began as a shallow copy of it, and may have any size.
std::vector<TextEdit> edits_to_give_cells(const Source& source, const Map& map, const Map& wanted,
                                          Warnings& warnings);

}  // namespace mapgraft
