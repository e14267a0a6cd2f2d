#include "tools/check/commands.hpp"

#include <algorithm>

#include "roll/run/command_line.hpp"
#include "tools/check/choosers.hpp"

namespace mapgraft {

std::vector<Pick> picks_for(const std::vector<Choice>& choices) {
  std::vector<Pick> picks;
  for (const Choice& choice : choices) {
    if (std::optional<Pick> pick = pick_for(choice)) picks.push_back(std::move(*pick));
  }
  return picks;
}

std::string CommandFinder::try_picks(const std::vector<Pick>& picks, const std::string& seed,
                                     const Values& values, const Test& shows_it) {
  std::string command = run_command_for(tracker_.analysis.request, seed, values, picks);
  if (command != last_.first) {
    if (!effort_.has_budget()) return "";
    last_ = {command, tracker_.roll(picks, seed, values, effort_)};
  }
  effort_.add(10 * last_.second.changed.size());
  return !last_.second.roll.error && shows_it(last_.second) ? command_for({seed, values, picks})
                                                            : "";
}

std::string CommandFinder::command_for(const RollRecipe& recipe) {
  std::string command =
      run_command_for(tracker_.analysis.request, recipe.seed, recipe.values, recipe.picks);
  recipes.try_emplace(command, recipe);
  return command;
}

std::string CommandFinder::for_roll(const TrackedRoll& roll, const std::vector<size_t>& needed,
                                    const Test& shows_it) {
  std::set<size_t> line;    // the needed ones, and their parents
  std::set<size_t> family;  // all that lies in the same drawn sites
  for (const size_t start : needed) {
    for (std::optional<size_t> at = start; at; at = roll.placed[*at].origin.parent)
      line.insert(*at);
  }
  for (size_t i = 0; i < roll.placed.size(); ++i) {
    if (line.contains(roll.placed[i].root)) family.insert(i);
  }
  const auto picks_of = [&](const std::set<size_t>& placed) {
    std::vector<Choice> choices;
    choices.reserve(placed.size());
    for (const size_t i : placed) choices.push_back(roll.placed[i].choice);
    // On a map that is not turned, the finding is where its message says. A Fill that has a chance
    // is run or skipped as it was.
    for (const Choice& choice : roll.roll.choices) {
      if (std::holds_alternative<TurnsMap>(choice.op->effect) && !contains(choice.label, "#"))
        choices.push_back({choice.op, choice.label, "pick"});
      if (std::holds_alternative<Paints>(choice.op->effect) && !contains(choice.label, "#"))
        choices.push_back(choice);
    }
    return picks_for(choices);
  };
  // Where rolls are slow, the shortest command is not worth a try that may fail.
  constexpr size_t many_variants = 200;
  if (roll.placed.size() > many_variants) line = family;
  for (const auto& [placed, seed] :
       {std::pair(&line, std::string("1")), {&family, "1"}, {&family, roll.seed}}) {
    std::string command = try_picks(picks_of(*placed), seed, roll.values, shows_it);
    if (!command.empty()) return command;
  }
  return try_picks(picks_for(roll.roll.choices), roll.seed, roll.values, shows_it);
}

std::string CommandFinder::for_option(const PlanStep& step, const ServedSite& served,
                                      const SiteOption& option) {
  const auto is_it = [&](const Placed& placed) {
    const Choice& choice = placed.choice;
    return choice.variant == option.variant && choice.site == served.on_map &&
           choice.turn.value_or(Turn{}) == option.turn;
  };
  const Test has_it = [&](const TrackedRoll& roll) {
    return std::ranges::any_of(roll.placed, is_it);
  };
  Route route = tracker_.analysis.map.sites[served.site].route;
  if (route.empty() && tracker_.analysis.project.plan.first_turner == nullptr) {
    const Pick pick{step.label(), served.on_map,
                    step.insertion->pick_text(*option.variant, option.turn)};
    std::string command = try_picks({pick}, "1", value_sets_[0], has_it);
    if (!command.empty()) return command;
  }
  route.push_back({step.insertion, served.on_map, option.variant, option.turn});
  for (const char* seed : {"1", "2", "3", "4"}) {
    for (const Values& values : value_sets_) {
      if (!effort_.has_budget()) return "";
      SteeringChooser chooser({seed, tracker_.analysis.request.map_file_name()}, route, risks_,
                              values);
      const TrackedRoll roll = tracker_.roll(chooser, seed, values, effort_);
      const auto found = std::ranges::find_if(roll.placed, is_it);
      if (roll.roll.error || found == roll.placed.end()) continue;
      return for_roll(roll, {static_cast<size_t>(found - roll.placed.begin())}, has_it);
    }
  }
  return "";
}

}  // namespace mapgraft
