// The interactive page: one HTML file, with the data that its script draws from.
#pragma once

#include <string>
#include <vector>

#include "analysis/site_analysis.hpp"
#include "check/findings.hpp"
#include "preview/level_pictures.hpp"

namespace mapgraft {

// `choices` are those of the roll that the page shows first.
std::string write_map_page(Analysis& analysis, const std::vector<Choice>& choices,
                           const CheckResult& findings);

// `corner` is where the map's first cell lies in the level.
std::string write_level_page(const std::string& path, const LevelMap& level, Coord corner);

}  // namespace mapgraft
