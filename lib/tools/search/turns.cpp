#include "tools/search/turns.hpp"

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
    scope->for_each_site([&](const PlanStep&, const ServedSite& served) {
      for (const SiteOption& option : served.options) {
        if (option.fault.empty()) visit(option.inner, option.variant, option.placement.turn, total);
      }
    });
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

std::map<TurnObstacle, const Variant*> find_turn_obstacles(Analysis& analysis) {
  std::map<TurnObstacle, const Variant*> found;
  analysis.editor.tiles.reset_budget();
  for (const PossibleTurn& possible : find_possible_turns(analysis)) {
    Turner& turner = analysis.editor.trial_turner();
    const auto note = [&](const TurnObstacle* obstacle) {
      if (obstacle != nullptr) found.emplace(*obstacle, possible.variant);
    };
    const auto note_atom = [&](const Atom& atom) {
      note(turner.turned(atom, possible.turn).obstacle);
    };
    const TileGrid& cells =
        possible.variant != nullptr ? analysis.piece(*possible.variant).cells : analysis.map.drawn;
    // What turns as a part of something larger may reach past its own edge.
    const TurnObstacle* first = turner.find_obstacle(cells, possible.turn);
    if (possible.is_by_itself) note(first);
    if (first != nullptr) {
      for (const TileId tile : std::set(cells.cells().begin(), cells.cells().end()))
        for_each_atom(analysis.editor.tiles.text(tile), note_atom);
    }
    for (const NamedAtoms* named : possible.painted) for_each_atom(named->text, note_atom);
  }
  return found;
}

bool may_turn_nothing(const Plan& plan) {
  const auto may_stay = [](const Insertion* insertion) {
    return std::ranges::all_of(insertion->pool.variants(), [&](const Variant& variant) {
      return is_among(Turn{}, insertion->turns_for(variant));
    });
  };
  const Overloaded passes{[](const Paints& paints) { return !paints.leaves_turned_sites; },
                          [&](const Inserts& inserts) { return may_stay(inserts.insertion); },
                          [](const Repeats&) { return true; }, [](const Sets&) { return true; },
                          [](const TurnsMap& turns) { return is_among(Turn{}, turns.angles); }};
  return std::ranges::all_of(plan.all, [&](auto* op) { return std::visit(passes, op->effect); });
}

}  // namespace mapgraft
