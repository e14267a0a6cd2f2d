// The ways in which the map's own operations that have no sites, such as a Fill, can run, be
// skipped or choose. Each variant is tried in each of them.
#include "tools/search/trials.hpp"

#include <algorithm>

#include "tools/search/budgets.hpp"
#include "tools/search/host_values.hpp"

namespace mapgraft {

Situations find_situations(const Analysis& analysis, const std::vector<Values>& value_sets) {
  Situations found;
  const std::set<std::string> tags = tags_of(analysis.project.plan);
  const ConfigValues own = config_values(analysis.project.plan);
  std::vector<const Operation*> by_chance;
  std::vector<const Expression*> conditions;
  std::set<const Operation*> seen;
  for (const PlanStep& step : analysis.map.steps) {
    const OperationInfo& info = step.op->info;
    if (step.insertion != nullptr || step.turns_scope || info.always_runs()) continue;
    const bool may_be_skipped = info.chance > 0 && info.chance < 100;
    // Each pass of a repeat draws for itself.
    if (!seen.insert(step.op).second) {
      found.is_complete = found.is_complete && !may_be_skipped;
      continue;
    }
    if (may_be_skipped) by_chance.push_back(step.op);
    if (!info.when) continue;
    conditions.push_back(&*info.when);
    // Sets of values are grouped before any Set has run, so a `when` must not read both kinds.
    const std::vector<std::string> names = info.when->names();
    const auto is_tag = [&](const std::string& name) { return tags.contains(name); };
    const auto is_set = [&](const std::string& name) { return own.contains(name); };
    if (std::ranges::any_of(names, is_tag) ||
        (std::ranges::any_of(names, is_set) && !std::ranges::all_of(names, is_set)))
      found.is_complete = false;
  }

  std::vector<std::vector<const Values*>> alike;
  std::map<std::vector<bool>, size_t> by_answers;
  for (const Values& values : value_sets) {
    auto answers =
        list_of(conditions, [&](auto* it) { return it->distance_from_true(values) == 0; });
    const size_t group = by_answers.try_emplace(std::move(answers), alike.size()).first->second;
    alike.resize(by_answers.size());
    alike[group].push_back(&values);
  }

  // Past a few, each is skipped alone.
  constexpr size_t few = 4;
  std::vector<std::set<const Operation*>> skips(1);
  for (const Operation* op : by_chance) {
    for (size_t i = 0, count = by_chance.size() <= few ? skips.size() : 1; i < count; ++i)
      skips.emplace_back(std::set(skips[i])).insert(op);
  }

  found.is_complete = found.is_complete && by_chance.size() <= few &&
                      skips.size() * alike.size() <= budgets::situations;
  size_t walked = 0;
  const bool branches = has_branches(analysis.project.plan);
  std::set<std::pair<std::vector<const Operation*>, std::vector<Value>>> shown;
  for (const auto& skipped : skips) {
    if (found.all.size() == budgets::situations || ++walked > budgets::situations) {
      found.is_complete = false;
      break;
    }
    const Branchings ways = find_branchings(analysis.project.plan, skipped);
    found.is_complete = found.is_complete && ways.is_complete;
    for (const Branching& way : ways.all) {
      if (branches && !shown.emplace(way.may_run, way.values_in_use).second) continue;
      for (const std::vector<const Values*>& values : alike) {
        const bool has_room = found.all.size() < budgets::situations;
        if (has_room) found.all.push_back({skipped, values, way});
        found.is_complete = found.is_complete && has_room;
      }
    }
  }
  return found;
}

}  // namespace mapgraft
