// The two markers of /tg/'s modular maps. A root is a site, and a connector is the cell of a module
// that lands on it. Their subtypes count too.
#pragma once

#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "map/map.hpp"
#include "map/markers.hpp"

namespace mapgraft {

// A quick test that a path of either kind passes. It reads 13 bytes, as a Buffer's padding allows.
inline bool may_be_modular(const char* path) { return has_text_at(path + 5, "modular_"); }

// Each list is in the order in which the game loads a TGM file: by z, then by x, and from north to
// south.
struct ModuleMarkers {
  std::vector<Marker> roots;
  std::vector<Marker> connectors;
};

// The map must be as it was read.
ModuleMarkers find_module_markers(const Map& map);

// Whether it has any root, which is quicker to tell than where.
bool has_roots(const Map& map);

}  // namespace mapgraft
