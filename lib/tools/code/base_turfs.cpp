// Works out the turfs that /tg/ keeps under a turf, from each type's `baseturfs`.
#include "tools/code/summary.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "map/merge.hpp"

namespace mapgraft {

// The var is a whole list, or else one turf, which has base turfs of its own.
const std::vector<std::string>& BaseTurfFinder::of(dm::TypeId type) {
  const dm::TypeTree& tree = codebase_.types();
  const auto [known, is_new] = known_.try_emplace(tree.nearest_entry(type, base_turfs_var));
  std::vector<std::string>& turfs = known->second;
  for (std::optional<dm::TypeId> above = type; is_new && above && turfs.size() < limits::nesting;) {
    const std::string value =
        codebase_.value(*above, base_turfs_var).value_or(dm::Constant{}).notation();
    const std::vector<std::string> under = turfs_in(value);
    const bool is_list = value.starts_with("list");
    if (under.empty() || (!is_list && is_among(under[0], turfs))) break;
    turfs.insert(turfs.begin(), under.begin(), under.end());
    above = is_list ? std::nullopt : tree.find(under[0]);
  }
  return turfs;
}

}  // namespace mapgraft
