// `mapgraft import`: writes the rooms that a game's own loader adds to a map as its config.
#pragma once

#include "tools/edit/edits.hpp"

namespace mapgraft {

EditResult plan_import(const Files& files, const std::string& map_path, const EditOptions& options);

}  // namespace mapgraft
