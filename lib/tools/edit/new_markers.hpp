// The markers of a new submap.
#pragma once

#include <string>

#include "map/markers.hpp"
#include "tools/search/open_project.hpp"

namespace mapgraft {

struct NewMarkers {
  std::string extract;
  MarkerPattern insert;
  std::string dm_lines;  // that declare what the game lacks, or ""
};

// The glue's own two types if the game has them, with the id as the insert marker's name.
// Otherwise, a subtype of each.
NewMarkers markers_for(OpenProject& open, const std::string& id);

// An atom that fits a pattern.
std::string atom_for(const MarkerPattern& pattern);

}  // namespace mapgraft
