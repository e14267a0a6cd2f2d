// The modules of a root that no operation serves are left to the game's loader. They are then not
// checked, counted or covered, and that must not go unsaid.
#pragma once

#include <optional>

#include "roll/run/project.hpp"

namespace mapgraft {

struct UnservedRoot {
  Location where;
  Coord at;
  const Variant* variant;  // null if it is on the map
  std::string cause;
  std::string advice;
};

// The first that the map or a variant has. A map that is a module itself has none.
std::optional<UnservedRoot> find_unserved_root(const Project& project);

void warn_of_unserved_root(const Project& project, Warnings& warnings);

}  // namespace mapgraft
