#include "analysis/turns.hpp"

#include <bitset>
#include <set>

namespace mapgraft {
namespace {

using TurnSet = std::bitset<Turn::count>;

constexpr TurnSet only_none = 1;

// Every turn of `first` followed by every turn of `second`.
TurnSet combined(TurnSet first, TurnSet second) {
  TurnSet both;
  for (size_t a = 0; a < Turn::count; ++a) {
    for (size_t b = 0; first[a] && b < Turn::count; ++b) {
      if (second[b]) both.set(Turn::numbered(a).then(Turn::numbered(b)).number());
    }
  }
  return both;
}

// The turns that a scope's own operations can give it at the end.
TurnSet last_turns_of(const ScopeAnalysis& scope) {
  TurnSet total = only_none;
  for (const PlanStep& step : scope.steps) {
    const TurnsMap* turns = std::get_if<TurnsMap>(&step.op->effect);
    if (turns == nullptr) continue;
    TurnSet own = step.op->info.always_runs() ? TurnSet() : only_none;
    for (const Turn angle : turns->angles) own.set(angle.number());
    total = combined(total, own);
  }
  return total;
}

class TurnFinder {
 public:
  // `outer` is how the finished scope may be turned afterwards.
  void visit(const ScopeAnalysis& scope, const Variant* variant, TurnSet outer) {
    const TurnSet own = combined(last_turns_of(scope), outer);
    add(variant, own);
    for (const PlanStep& step : scope.steps) {
      for (const ServedSite& served : step.sites) {
        for (const SiteOption& option : served.options) {
          if (!option.fault.empty()) continue;
          const TurnSet turns = combined(TurnSet().set(option.placement.turn.number()), own);
          option.inner ? visit(*option.inner, option.variant, turns) : add(option.variant, turns);
        }
      }
    }
  }

  std::vector<PossibleTurn> found;

 private:
  void add(const Variant* variant, TurnSet turns) {
    for (size_t number = 1; number < Turn::count; ++number) {
      if (turns[number] && seen_.emplace(variant, number).second) {
        found.push_back({variant, Turn::numbered(number)});
      }
    }
  }

  std::set<std::pair<const Variant*, size_t>> seen_;
};

}  // namespace

std::vector<PossibleTurn> find_possible_turns(const ScopeAnalysis& map) {
  TurnFinder finder;
  finder.visit(map, nullptr, only_none);
  return std::move(finder.found);
}

}  // namespace mapgraft
