// Adds an object to one cell of a map file, and leaves the rest of the file as it is.
#pragma once

#include <vector>

#include "base/file_changes.hpp"
#include "base/source.hpp"
#include "map/map.hpp"

namespace mapgraft {

// `map` is what `source` reads as, and `path` is an object with no vars. If other cells have the
// same tile, this one gets a new key. There are no edits if no key of that length is free.
std::vector<TextEdit> edits_to_add_object(const Source& source, const Map& map, Coord cell,
                                          std::string_view path);

}  // namespace mapgraft
