// Whether the pools have enough variants for their sites in every roll.
#pragma once

#include <map>

#include "tools/search/site_analysis.hpp"

namespace mapgraft {

// A variant with no singleton and no `when` can be drawn whatever else has happened.
inline bool is_always_available(const Variant& variant) {
  return !variant.singleton && !variant.when;
}

// Whether a `when` is false whatever the values are.
bool is_never_true(const std::optional<Expression>& when);

// The steps whose pool might run dry, each with the picks that give it the most sites. Of steps
// that compete for singletons, only the one that would fail first is given.
std::map<const PlanStep*, Route> find_pools_that_may_run_dry(const ScopeAnalysis& map,
                                                             const Plan& plan);

}  // namespace mapgraft
