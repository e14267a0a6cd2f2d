// `mapgraft sync`: carries the edits of a map that lie under its sites into their variants.
#pragma once

#include "tools/edit/edits.hpp"

namespace mapgraft {

// The paths are those of two maps, or of two folders.
EditResult plan_sync(const Files& old_files, const std::string& old_path, const Files& files,
                     const std::string& path, const EditOptions& options);

}  // namespace mapgraft
