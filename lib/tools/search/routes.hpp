// Rolls that lead straight to one variant, so that it can be shown in its place.
#pragma once

#include <functional>

#include "tools/search/search.hpp"
#include "tools/search/tracked_roll.hpp"

namespace mapgraft {

struct LeadingRoll : TrackedRoll {
  TileGrid without{};  // the cells of the same roll, but with the last site left as it is drawn
};

// Tries the options that pass `is_wanted`, unturned ones first, until a roll with one succeeds and
// passes `is_good`. The option is then the last that the roll has placed. Only the variants that
// bring its site are pasted besides, nothing is painted after it, and the map is not turned.
std::optional<LeadingRoll> roll_leading_to(
    OpenProject& open, const std::function<bool(const PlanStep&, const SiteOption&)>& is_wanted,
    const std::function<bool(const Placed&)>& is_good = {});

}  // namespace mapgraft
