// Parts the map's sites into groups that cannot affect each other. All groups can then go through
// their combinations at once, in as many rolls as the largest of them has.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "tools/search/site_analysis.hpp"
#include "tools/search/type_counter.hpp"

namespace mapgraft {

// As it is first made, it is one group that has every decision.
struct SiteGroups {
  size_t count = 1;

  // The rest is empty unless `count` is more than 1.
  std::set<const Operation*> outermost;  // the operations that are in no nested config
  std::map<std::pair<const Operation*, Coord>, size_t> by_site;  // for those operations

  // Those whose sites are all in one group. The order in which the others' sites pick is of no
  // account.
  std::set<const Operation*> joined;

  // The cells on which a group can change the number of counted atoms, each with that group.
  std::vector<std::pair<size_t, size_t>> cells;
};

SiteGroups find_site_groups(Analysis& analysis, TypeCounter& counter);

// The same question for play: the drawn sites whose variants can meet on the map, or that are in
// one of the `related` sets. A site that is alone, and has just one pick to make, is left out.
std::vector<std::vector<Coord>> find_neighbourhoods(const ScopeAnalysis& map,
                                                    const std::vector<std::set<Coord>>& related);

}  // namespace mapgraft
