// A map as text: one character a cell, with marker tags.
#pragma once

#include <string>

#include "base/output.hpp"
#include "roll/run/options.hpp"

namespace mapgraft {

// The finished map of one roll, with a tag for each area and site. For a level, the tags are for
// its origin and each exit.
Output draw_minimap(const Files& files, const std::string& path, Options options,
                    bool shows_objects);

}  // namespace mapgraft
