// Which cells some roll could turn, and how.
#pragma once

#include <vector>

#include "analysis/site_analysis.hpp"

namespace mapgraft {

struct PossibleTurn {
  const Variant* variant;  // null for the map as it is drawn
  Turn turn;               // never none
};

// Each once.
std::vector<PossibleTurn> find_possible_turns(const ScopeAnalysis& map);

}  // namespace mapgraft
