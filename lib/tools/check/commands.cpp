#include "tools/check/commands.hpp"

#include <algorithm>

#include "roll/run/log_line.hpp"

namespace mapgraft {

namespace {

std::vector<Pick> picks_for(const std::vector<Choice>& choices) {
  std::vector<Pick> picks;
  for (const Choice& choice : choices) {
    if (std::optional<Pick> pick = pick_for(choice)) picks.push_back(std::move(*pick));
  }
  return picks;
}

}  // namespace

std::string CommandFinder::try_recipe(Search& search, const RollRecipe& recipe,
                                      const Test& shows_it) {
  std::string command =
      run_command_for(search.open.request, recipe.seed, recipe.values, recipe.picks);
  if (command != last_.first) last_ = {command, search.track(recipe)};
  search.spent += 10 * last_.second.changed.size();
  if (!shows_it(last_.second)) return "";
  recipes.try_emplace(command, recipe);
  return command;
}

std::string CommandFinder::try_picks(const RollRecipe& recipe, const Test& shows_it) {
  const bool is_at_hand = last_.first == run_command_for(search_.open.request, recipe.seed,
                                                         recipe.values, recipe.picks);
  if (!is_at_hand && !search_.has_budget()) return "";
  return try_recipe(search_, recipe,
                    [&](const TrackedRoll& it) { return !it.roll.error && shows_it(it); });
}

// It has the picks on the route, if those are enough, and else all that the roll made.
std::string CommandFinder::for_fault(Search& search, const Roll& roll, const Error& error,
                                     RollRecipe recipe, const Route& route) {
  std::set<const Variant*> wanted;
  for (const RoutePick& step : route) wanted.insert(step.variant);
  std::vector<Choice> on_route;
  std::ranges::copy_if(roll.choices, std::back_inserter(on_route),
                       [&](const Choice& choice) { return wanted.contains(choice.variant); });
  std::vector<std::vector<Pick>> tries = {picks_for(on_route), picks_for(roll.choices)};
  // A site that fails before its pick has no choice recorded, and its chance may need forcing too.
  if (const auto& site = error.site) {
    tries.push_back(tries.back());
    tries.back().push_back({error.op, Coord{(*site)[0], (*site)[1], (*site)[2]}, "run"});
  }
  const auto shows_it = [&](const TrackedRoll& other) {
    const std::optional<Error>& again = other.roll.error;
    return again && again->cause == error.cause && again->op == error.op;
  };
  std::string command;
  for (size_t i = 0; i < tries.size() && command.empty(); ++i) {
    recipe.picks = tries[i];
    command = try_recipe(search, recipe, shows_it);
  }
  // Picks can change what a search for singletons says, and cannot throw the dice of a `when`.
  search.sample(1, command.empty() ? budgets::command_seeds : 0, [&](uint64_t seed) {
    command = try_recipe(search, {std::to_string(seed), recipe.values}, shows_it);
    return command.empty();
  });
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
    auto choices = list_of(placed, [&](size_t i) { return roll.placed[i].choice; });
    for (const Choice& choice : roll.roll.choices) {
      const auto is_inside = [&](size_t i) {
        return roll.placed[i].choice.label.starts_with(choice.label + "/");
      };
      if (!choice.branches.empty() && std::ranges::any_of(placed, is_inside))
        choices.push_back(choice);
    }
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
    std::string command = try_picks({seed, roll.values, picks_of(*placed)}, shows_it);
    if (!command.empty()) return command;
  }
  return try_picks({roll.seed, roll.values, picks_for(roll.roll.choices)}, shows_it);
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
  OpenProject& open = search_.open;
  Route route = open.analysis().map.sites[served.site].route;
  if (route.empty() && open.project.plan.first_turner == nullptr) {
    const Pick pick{step.label(), served.on_map,
                    step.insertion->pick_text(*option.variant, option.turn)};
    std::string command = try_picks({"1", open.value_sets()[0], {pick}}, has_it);
    if (!command.empty()) return command;
  }
  route.push_back({step.insertion, served.on_map, option.variant, option.turn});
  for (const char* seed : {"1", "2", "3", "4"}) {
    for (const Values& values : open.value_sets()) {
      if (!search_.has_budget()) return "";
      const TrackedRoll roll = search_.track(seed, values, search_.aim(route, values));
      const auto found = std::ranges::find_if(roll.placed, is_it);
      if (roll.roll.error || found == roll.placed.end()) continue;
      return for_roll(roll, {static_cast<size_t>(found - roll.placed.begin())}, has_it);
    }
  }
  return "";
}

}  // namespace mapgraft
