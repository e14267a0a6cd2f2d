// The ways in which, by the analysis, a roll might fail. If there are none, no roll can fail.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "tools/search/host_values.hpp"
#include "tools/search/site_analysis.hpp"

namespace mapgraft {

struct Risk {
  const Operation* op;  // null if it is the work of the whole roll that may pass a limit
  Route route;          // the picks that are most likely to make it happen
};

struct Risks {
  std::vector<Risk> all;

  // By insertion, the indices of the variants whose pick can help to cause a failure. It makes no
  // difference to a failure which of the others is picked. Of an insertion that is not here, every
  // variant can.
  std::map<const Operation*, std::set<size_t>> relevant_variants;

  // The variants that fail at a site, for a test roll to avoid on its way to another risk.
  std::set<std::tuple<const Operation*, Coord, size_t>> failing_variants;
};

Risks find_risks(Analysis& analysis);

// Why no roll can pick this variant, or "". `most_sites` is the most that its operation can have.
std::string_view why_never_picked(const Insertion& insertion, const Variant& variant,
                                  uint64_t most_sites);

// A variant with no singleton, no stock and no `when` can be drawn whatever else has happened.
inline bool is_always_available(const Variant& variant) {
  return !variant.singleton && !variant.when && !variant.stock;
}

// The steps whose pool might run dry, each with the picks that give it the most sites. Of steps
// that compete for singletons, only the one that would fail first is given.
std::map<const PlanStep*, Route> find_pools_that_may_run_dry(const ScopeAnalysis& map,
                                                             const Plan& plan);

// The picks that make a roll costliest, if that might pass a limit; or else nothing.
std::optional<Route> find_route_past_limits(const Analysis& analysis);

}  // namespace mapgraft
