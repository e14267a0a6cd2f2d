// Finds the types that are one thing facing different ways, or mirror images of each other.
#pragma once

#include <map>
#include <optional>

#include "tools/code/codebase.hpp"

namespace mapgraft {

// Whether a turn may swap the compass word in this path; or nothing if it has none.
std::optional<bool> has_compass_siblings(const Codebase& codebase, const std::string& path,
                                         const TypeFacts& facts);

// Each type that has a mirror image, with that image.
std::map<dm::TypeId, dm::TypeId> find_twins(const Codebase& codebase, const TypeRules& rules);

}  // namespace mapgraft
