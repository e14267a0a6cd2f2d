// Which rolls a finding belongs to, so that a picture has the pins of its own roll alone.
#pragma once

#include <map>

#include "tools/check/findings.hpp"
#include "tools/draw/drawn_project.hpp"

namespace mapgraft {

// Every decision of a roll, by the key of its pick: a variant, an angle, "run" or "none".
using Decisions = std::map<std::string, std::string>;

Decisions decisions_of(const std::vector<Choice>& choices);

struct LocatedFinding {
  const Finding* finding;
  std::optional<Coord> at{};           // on the map as it was drawn
  std::optional<RollRecipe> recipe{};  // none if it is about the files, whatever the roll
  Decisions needs{};                   // a roll has the finding if it has all these
  bool needs_seed = false;             // and if it has the recipe's seed

  bool is_in(const Decisions& roll, const std::string& seed) const;
};

// A finding about a variant's file is given a roll that has the variant. `result` must outlive
// them.
std::vector<LocatedFinding> locate_findings(DrawnProject& open, const CheckResult& result);

}  // namespace mapgraft
