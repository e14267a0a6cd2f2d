// Finds the files that differ between the two sides, and that can bear on a map.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "tools/diff/change.hpp"
#include "tools/diff/side.hpp"

namespace mapgraft {

// `scopes` are paths from the top of both sides. What cannot be read or listed goes into
// `not_compared`.
std::set<std::string> find_changed_files(const DiffSide& before, const DiffSide& after,
                                         const std::vector<std::string>& scopes,
                                         std::vector<NotCompared>& not_compared);

}  // namespace mapgraft
