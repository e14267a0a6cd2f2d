// How the atoms of some cells differ between two maps. The order of an atom's vars means nothing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "map/geometry.hpp"
#include "tools/search/atom_counts.hpp"

namespace mapgraft {

struct ChangedCell {
  Coord at;
  std::string_view before;  // "" if the cell is off that map
  std::string_view after;
};

// Whether the atoms differ, or their order does.
bool differs(const ChangedCell& cell);

struct AtomChange {
  enum class Kind { edited, moved, added, removed, reordered };
  struct VarChange {
    std::string name;
    std::optional<std::string> before, after;
  };

  Kind kind;
  std::string path;  // "" for a cell whose atoms have only changed their order
  Coord at;
  Coord from{};                   // of one that has moved
  std::vector<VarChange> vars{};  // those that were edited, or else all
};

std::vector<AtomChange> find_atom_changes(const std::vector<ChangedCell>& cells);

}  // namespace mapgraft
