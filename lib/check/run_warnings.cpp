// The warnings that a run may give: those from reading the files, and those of any possible turn.
#include <algorithm>
#include <set>

#include "check/families.hpp"

namespace mapgraft {
namespace {

// A turn's warnings depend on whether it mirrors, but not on its angle, so a quarter turn serves
// for all.
void collect_turn_warnings(Analysis& analysis) {
  bool all_may_turn = false;
  analysis.map.for_each_step([&](const ScopeAnalysis&, const PlanStep& step) {
    all_may_turn = all_may_turn || step.turns_scope;
  });
  std::set<const ScopeAnalysis*> turned_scopes;
  std::set<std::pair<const Variant*, bool>> turned_variants;
  analysis.map.for_each_step([&](const ScopeAnalysis& scope, const PlanStep& step) {
    if (step.turns_scope && turned_scopes.insert(&scope).second) {
      analysis.editor.collect_turn_warnings(scope.drawn, {1});
    }
    for (const ServedSite& served : step.sites) {
      for (const SiteOption& option : served.options) {
        const Turn turn = option.placement.turn;
        if (option.fault.empty() && (all_may_turn || !turn.is_none()) &&
            turned_variants.emplace(option.variant, turn.mirror).second) {
          analysis.editor.collect_turn_warnings(analysis.piece(*option.variant).cells,
                                                {1, turn.mirror});
        }
      }
    }
  });
}

}  // namespace

void find_run_warnings(CheckContext& context) {
  GridEditor& editor = context.analysis.editor;
  editor.tiles.reset_budget();
  collect_turn_warnings(context.analysis);
  add_turn_warnings(editor.turn_warnings, context.run_warnings);
  for (const Warnings::Warning& warning : context.run_warnings.all()) {
    context.warn(lint::run_warning, nullptr, {warning.where, warning.cause});
  }
}

}  // namespace mapgraft
