// Finds a short `mapgraft run` command that shows a finding. Each is tried before it is given.
#pragma once

#include <functional>

#include "tools/check/findings.hpp"
#include "tools/search/risks.hpp"
#include "tools/search/tracked_roll.hpp"

namespace mapgraft {

class CommandFinder {
 public:
  using Test = std::function<bool(const TrackedRoll&)>;

  CommandFinder(RollTracker& tracker, const Risks& risks, const std::vector<Values>& value_sets)
      : tracker_(tracker),
        risks_(risks),
        value_sets_(value_sets),
        effort_(tracker.analysis.roller) {}

  // For a roll that passes the test. It first picks only the `needed` ones of its placed variants,
  // and those that bring their sites. The result is "" if there is no budget left to try any.
  std::string for_roll(const TrackedRoll& roll, const std::vector<size_t>& needed,
                       const Test& shows_it);

  // For a roll that has this option at this site of the map, or "" if none is found.
  std::string for_option(const PlanStep& step, const ServedSite& served, const SiteOption& option);

  // The command for a roll that is known to show a finding. Its recipe is kept.
  std::string command_for(const RollRecipe& recipe);

  std::map<std::string, RollRecipe> recipes;

 private:
  // The command with exactly these, if its roll passes the test; or else "".
  std::string try_picks(const std::vector<Pick>& picks, const std::string& seed,
                        const Values& values, const Test& shows_it);

  RollTracker& tracker_;
  const Risks& risks_;
  const std::vector<Values>& value_sets_;
  Effort effort_;
  std::pair<std::string, TrackedRoll> last_;  // several findings often share a command
};

// The picks that force all of a roll's choices.
std::vector<Pick> picks_for(const std::vector<Choice>& choices);

}  // namespace mapgraft
