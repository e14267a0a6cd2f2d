// The warnings that a run may give: those from reading the files, from any possible turn, and from
// modules that hang over the map's edge.
#include "analysis/turns.hpp"
#include "check/families.hpp"

namespace mapgraft {

void find_run_warnings(CheckContext& context) {
  Analysis& analysis = context.analysis;
  GridEditor& editor = analysis.editor;
  editor.tiles.reset_budget();
  for (const PossibleTurn& possible : find_possible_turns(analysis)) {
    Turner& turner = editor.trial_turner();
    const TileGrid& cells =
        possible.variant != nullptr ? analysis.piece(*possible.variant).cells : analysis.map.drawn;
    if (possible.is_by_itself) turner.turn(cells, possible.turn);
    for (const TileId tile : cells.cells()) turner.turn(tile, possible.turn);
    for (const NamedAtoms* named : possible.painted) {
      for_each_atom(named->text, [&](const Atom& atom) { turner.turned(atom, possible.turn); });
    }
  }
  add_turn_warnings(editor.turn_warnings, context.run_warnings);
  analysis.map.for_each_step([&](const ScopeAnalysis&, const PlanStep& step) {
    for (const ServedSite& served : step.sites) {
      for (const SiteOption& option : served.options) {
        std::string cause = step.insertion->overhang_warning(option.placement, *option.variant);
        if (!cause.empty()) context.run_warnings.add(option.variant->where(), std::move(cause));
      }
    }
  });
  for (const Warnings::Warning& warning : context.run_warnings.all()) {
    context.warn(lint::run_warning, nullptr, {warning.where, warning.cause});
  }
}

}  // namespace mapgraft
