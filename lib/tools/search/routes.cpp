#include "tools/search/routes.hpp"

#include "roll/engine/seeded_chooser.hpp"

namespace mapgraft {
namespace {

struct Target {
  Route route;
  bool needs_paint;  // an operation makes a site on the route
};

class RouteChooser final : public SeededChooser {
 public:
  RouteChooser(const Request& request, const Target& target)
      : SeededChooser(request.seed, request.map_file_name()), target_(target) {}

  void restart() override { taken_ = 0; }

  const ForcedChoice* forced(const Decision& decision) override {
    const Operation& op = *decision.op;
    if (taken_ == target_.route.size() || std::holds_alternative<TurnsMap>(op.effect))
      return &none_;
    if (std::holds_alternative<Repeats>(op.effect)) return &run_;
    if (!decision.site) return target_.needs_paint || op.info.always_runs() ? &run_ : &none_;
    const RoutePick& next = target_.route[taken_];
    if (next.insertion->op != &op || next.site.value_or(decision.local) != decision.local)
      return &none_;
    if (++taken_ == target_.route.size() && skips_last) return &none_;
    return &picks_.emplace_back(ForcedChoice{ForcedChoice::Source::pick,
                                             next.insertion->pick_text(*next.variant, next.turn)});
  }

  bool skips_last = false;

 private:
  const Target& target_;
  size_t taken_ = 0;
  std::deque<ForcedChoice> picks_;
  ForcedChoice none_{ForcedChoice::Source::pick, "none"};
  ForcedChoice run_{ForcedChoice::Source::pick, "run"};
};

using IsWanted = std::function<bool(const PlanStep&, const SiteOption&)>;

// Each nested scope is entered by the first way to it.
void find_targets(const ScopeAnalysis& scope, const Target& way_in, const IsWanted& is_wanted,
                  std::set<const ScopeAnalysis*>& seen, std::vector<Target>& targets) {
  for (const PlanStep& step : scope.steps) {
    for (const ServedSite& served : step.sites) {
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
    }
  }
}

}  // namespace

std::optional<LeadingRoll> roll_leading_to(RollTracker& tracker, const IsWanted& is_wanted,
                                           const std::function<bool(const Placed&)>& is_good) {
  const Request& request = tracker.analysis.request;
  std::set<const ScopeAnalysis*> seen;
  std::vector<Target> targets;
  find_targets(tracker.analysis.map, {{}, false}, is_wanted, seen, targets);
  Effort effort(tracker.analysis.roller);
  for (const bool is_turned : {false, true}) {
    for (const Target& target : targets) {
      if (target.route.back().turn.is_none() == is_turned || !effort.has_budget()) continue;
      RouteChooser chooser(request, target);
      TrackedRoll made = tracker.roll(chooser, request.seed, request.options.values, effort);
      if (made.roll.error || made.placed.size() != target.route.size() ||
          (is_good && !is_good(made.placed.back())))
        continue;
      chooser.skips_last = true;
      return LeadingRoll{{std::move(made)}, effort.roll(chooser, request.options.values).grid};
    }
  }
  return std::nullopt;
}

}  // namespace mapgraft
