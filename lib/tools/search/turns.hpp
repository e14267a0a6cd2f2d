// Which cells some roll could turn, and how.
#pragma once

#include <map>
#include <vector>

#include "tools/search/site_analysis.hpp"

namespace mapgraft {

struct PossibleTurn {
  const Variant* variant;                    // null for the map as it is drawn
  Turn turn;                                 // never none
  bool is_by_itself;                         // false if it turns only as a part of something larger
  std::vector<const NamedAtoms*> painted{};  // what operations may have put on it by then
};

// Each once.
std::vector<PossibleTurn> find_possible_turns(const Analysis& analysis);

// The obstacles that those turns can meet, each with a variant that has it, or null for the map.
std::map<TurnObstacle, const Variant*> find_turn_obstacles(Analysis& analysis);

// Whether a roll can always fall back on turning nothing.
bool may_turn_nothing(const Plan& plan);

}  // namespace mapgraft
