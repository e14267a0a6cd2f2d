// Finds a short `mapgraft run` command that shows a finding. Each is tried before it is given.
#pragma once

#include <functional>

#include "tools/search/search.hpp"
#include "tools/search/tracked_roll.hpp"

namespace mapgraft {

class CommandFinder {
 public:
  using Test = std::function<bool(const TrackedRoll&)>;

  explicit CommandFinder(OpenProject& open) : search_(open) {}

  // For a roll that passes the test. It first picks only the `needed` ones of its placed variants,
  // and those that bring their sites. The result is "" if there is no budget left to try any.
  std::string for_roll(const TrackedRoll& roll, const std::vector<size_t>& needed,
                       const Test& shows_it);

  // For a roll that has this option at this site of the map, or "" if none is found.
  std::string for_option(const PlanStep& step, const ServedSite& served, const SiteOption& option);

  // For a roll that has failed on its way along this route. It is paid for out of `search`.
  std::string for_fault(Search& search, const Roll& roll, const Error& error, RollRecipe recipe,
                        const Route& route);

  std::map<std::string, RollRecipe> recipes;

 private:
  // The command for this recipe, if its roll passes the test; or else "".
  std::string try_recipe(Search& search, const RollRecipe& recipe, const Test& shows_it);

  // The same for a roll that must succeed, if there is budget.
  std::string try_picks(const RollRecipe& recipe, const Test& shows_it);

  Search search_;
  std::pair<std::string, TrackedRoll> last_;  // several findings often share a command
};

}  // namespace mapgraft
