// The three-way merge of one cell: an edit of the map, carried into a variant's tile.
#pragma once

#include <optional>
#include <string>

#include "tools/search/atom_counts.hpp"

namespace mapgraft {

struct CellMerge {
  std::string_view old;      // the map's tile before the edit
  std::string_view now;      // and after it
  std::string_view variant;  // as its file has it
  AtomFilter replaces;       // whether the variant stands in for an object of the map's
  std::function<bool(std::string_view, std::string_view)> is_same_ground;  // of two turfs' paths
};

// The variant's tile with the edit made, or nothing if the variant has made that cell its own.
std::optional<std::string> merge_cell(const CellMerge& cell);

}  // namespace mapgraft
