// Which cells some roll could turn, and how.
#pragma once

#include <vector>

#include "analysis/site_analysis.hpp"

namespace mapgraft {

struct PossibleTurn {
  const Variant* variant;                    // null for the map as it is drawn
  Turn turn;                                 // never none
  bool is_by_itself;                         // false if it turns only as a part of something larger
  std::vector<const NamedAtoms*> painted{};  // what operations may have put on it by then
};

// Each once.
std::vector<PossibleTurn> find_possible_turns(const Analysis& analysis);

}  // namespace mapgraft
