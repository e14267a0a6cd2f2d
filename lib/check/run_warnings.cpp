// The warnings that a run may give: those from reading the files, and those of any possible turn.
#include "analysis/turns.hpp"
#include "check/families.hpp"

namespace mapgraft {

void find_run_warnings(CheckContext& context) {
  Analysis& analysis = context.analysis;
  GridEditor& editor = analysis.editor;
  editor.tiles.reset_budget();
  for (const auto& [variant, turn] : find_possible_turns(analysis.map)) {
    editor.trial_turner().turn(
        variant != nullptr ? analysis.piece(*variant).cells : analysis.map.drawn, turn);
  }
  add_turn_warnings(editor.turn_warnings, context.run_warnings);
  for (const Warnings::Warning& warning : context.run_warnings.all()) {
    context.warn(lint::run_warning, nullptr, {warning.where, warning.cause});
  }
}

}  // namespace mapgraft
