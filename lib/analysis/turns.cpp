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
  explicit TurnFinder(const Plan& plan) : plan_(plan) {}

  // The scope is turned by `placed` as it is pasted, and then by any of `outer` with what holds it.
  void visit(const ScopeAnalysis* scope, const Variant* variant, Turn placed, TurnSet outer) {
    if (!visited_.emplace(variant, placed.number(), outer.to_ulong()).second) return;
    const TurnSet own = combined(scope != nullptr ? last_turns_of(*scope) : only_none,
                                 TurnSet().set(placed.number()));
    const TurnSet total = combined(own, outer);
    for (size_t number = 1; number < Turn::count; ++number) {
      if ((!own[number] && !total[number]) || !seen_.emplace(variant, number, own[number]).second)
        continue;
      found.push_back({variant, Turn::numbered(number), own[number]});
      if (scope != nullptr) found.back().painted = painted_in(*scope);
    }
    if (scope == nullptr) return;
    for (const PlanStep& step : scope->steps) {
      for (const ServedSite& served : step.sites) {
        for (const SiteOption& option : served.options) {
          if (option.fault.empty())
            visit(option.inner, option.variant, option.placement.turn, total);
        }
      }
    }
  }

  std::vector<PossibleTurn> found;

 private:
  std::vector<const NamedAtoms*> painted_in(const ScopeAnalysis& scope) const {
    PathSet paths;
    for (const PlanStep& step : scope.steps) {
      if (const Paints* paints = std::get_if<Paints>(&step.op->effect))
        paths.insert(paints->paths.begin(), paints->paths.end());
    }
    std::vector<const NamedAtoms*> painted;
    for (const NamedAtoms& named : plan_.named_atoms) {
      std::string_view atoms = named.text;
      if (!atoms.empty() && paths.contains(take_atom(atoms).path)) painted.push_back(&named);
    }
    return painted;
  }

  const Plan& plan_;
  std::set<std::tuple<const Variant*, size_t, uint64_t>> visited_;
  std::set<std::tuple<const Variant*, size_t, bool>> seen_;
};

}  // namespace

std::vector<PossibleTurn> find_possible_turns(const Analysis& analysis) {
  if (analysis.project.plan.first_turner == nullptr) return {};
  TurnFinder finder(analysis.project.plan);
  finder.visit(&analysis.map, nullptr, {}, only_none);
  return std::move(finder.found);
}

}  // namespace mapgraft
