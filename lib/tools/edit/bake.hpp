// `mapgraft bake`: puts picked variants on the map for good, and removes their markers and
// operations.
#pragma once

#include "tools/edit/edits.hpp"

namespace mapgraft {

EditResult plan_bake(const Files& files, const std::string& map_path, const EditOptions& options);

}  // namespace mapgraft
