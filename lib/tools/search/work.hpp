// Whether some roll might do more work than one run may.
#pragma once

#include <optional>

#include "tools/search/site_analysis.hpp"

namespace mapgraft {

// The picks that make a roll costliest, if that might pass a limit; or else nothing.
std::optional<Route> find_route_past_limits(const Analysis& analysis);

}  // namespace mapgraft
