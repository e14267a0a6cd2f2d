// The ways in which the map's own Choose operations can go, and what may run after each. This takes
// no roll: it follows only the choices and the values that they set.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <vector>

#include "roll/engine/chooser.hpp"
#include "roll/engine/plan.hpp"

namespace mapgraft {

struct Branching {
  std::map<const Operation*, std::vector<size_t>> chosen{};  // by Choose

  // Two branchings that agree in these differ in nothing that a map can show.
  std::vector<const Operation*> may_run{};  // in order; none that only holds others or sets values
  std::vector<Value> values_in_use{};       // those that only a roll can tell the effect of

  // The offer that a draw of a branch must take; or none if this does not say.
  std::vector<Offer> answer(const Decision& decision) const;
};

struct Branchings {
  // No two show the same. Those that let more operations run for the first time come first.
  std::vector<Branching> all;
  bool is_complete = true;

  // The first of those that let the most of the wanted operations run.
  const Branching& best_for(const std::function<bool(const Operation*)>& is_wanted) const;
};

// Each operation passes its `chance`, but for the `skipped` ones.
Branchings find_branchings(const Plan& plan, const std::set<const Operation*>& skipped = {});

// Whether the plan has a Choose or a Set.
bool has_branches(const Plan& plan);

}  // namespace mapgraft
