// Rolls that lead straight to one variant, so that it can be shown in its place.
#include "tools/search/search.hpp"

namespace mapgraft {
namespace {

struct Target {
  Route route;
  bool needs_paint;  // an operation makes a site on the route
};

// It makes the route's picks and no others. With `skips_last`, the last site stays as it is drawn.
Steering only_along(const Target& target, bool skips_last, size_t& taken) {
  const auto pick = [&target, skips_last, &taken](const Decision& decision) -> std::string {
    const Operation& op = *decision.op;
    if (taken == target.route.size() || std::holds_alternative<TurnsMap>(op.effect)) return "none";
    if (const Repeats* choice = as_choice(&op)) {
      std::vector<size_t> chosen;
      for (const RoutePick& step : std::span(target.route).subspan(taken)) {
        for (const auto& inner : *choice->what) {
          const size_t index = inner->info.number - 1;
          if (holds(*inner, step.insertion->op) && !is_among(index, chosen))
            chosen.push_back(index);
        }
      }
      return chosen.empty() ? "none" : pick_text(op, chosen);
    }
    if (std::holds_alternative<Repeats>(op.effect)) return "run";
    if (!decision.site) return target.needs_paint || op.info.always_runs() ? "run" : "none";
    const RoutePick& next = target.route[taken];
    if (next.insertion->op != &op || next.site.value_or(decision.local) != decision.local)
      return "none";
    if (++taken == target.route.size() && skips_last) return "none";
    return next.insertion->pick_text(*next.variant, next.turn);
  };
  return {.pick = pick, .restart = [&taken] { taken = 0; }};
}

using IsWanted = std::function<bool(const PlanStep&, const SiteOption&)>;

// Each nested scope is entered by the first way to it.
void find_targets(const ScopeAnalysis& scope, const Target& way_in, const IsWanted& is_wanted,
                  std::set<const ScopeAnalysis*>& seen, std::vector<Target>& targets) {
  scope.for_each_site([&](const PlanStep& step, const ServedSite& served) {
    const PossibleSite& site = scope.sites[served.site];
    for (const SiteOption& option : served.options) {
      if (!option.fault.empty()) continue;
      const bool is_new_scope = option.inner != nullptr && seen.insert(option.inner).second;
      const bool is_target = is_wanted(step, option);
      if (!is_new_scope && !is_target) continue;
      Target target{way_in.route,
                    way_in.needs_paint || site.origin == PossibleSite::Origin::generated};
      target.route.insert(target.route.end(), site.route.begin(), site.route.end());
      target.route.push_back({step.insertion, site.site.at, option.variant, option.turn});
      if (is_target) targets.push_back(target);
      if (is_new_scope) find_targets(*option.inner, target, is_wanted, seen, targets);
    }
  });
}

}  // namespace

std::optional<LeadingRoll> roll_leading_to(OpenProject& open, const IsWanted& is_wanted,
                                           const std::function<bool(const Placed&)>& is_good) {
  const Request& request = open.request;
  std::set<const ScopeAnalysis*> seen;
  std::vector<Target> targets;
  find_targets(open.analysis().map, {{}, false}, is_wanted, seen, targets);
  Search search(open);
  size_t taken = 0;
  for (const bool is_turned : {false, true}) {
    for (const Target& target : targets) {
      if (target.route.back().turn.is_none() == is_turned || !search.has_budget()) continue;
      TrackedRoll made =
          search.track(request.seed, request.options.values, only_along(target, false, taken));
      if (made.roll.error || made.placed.size() != target.route.size() ||
          (is_good && !is_good(made.placed.back())))
        continue;

      return LeadingRoll{
          {std::move(made)},
          search.roll(request.seed, request.options.values, only_along(target, true, taken)).grid};
    }
  }
  return std::nullopt;
}

}  // namespace mapgraft
