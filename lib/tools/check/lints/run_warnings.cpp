// The warnings that a run may give: those from reading the files, from any possible turn, and from
// modules that hang over the map's edge.
#include "tools/check/baseline.hpp"
#include "tools/check/families.hpp"
#include "tools/search/turns.hpp"

namespace mapgraft {

void find_run_warnings(CheckContext& context) {
  Analysis& analysis = context.analysis;
  std::set<TurnObstacle> obstacles = analysis.turn_obstacles;
  for (const auto& [obstacle, variant] : find_turn_obstacles(analysis)) obstacles.insert(obstacle);
  for (const TurnObstacle& obstacle : obstacles) {
    context.warn(lint::run_warning, nullptr,
                 {.where = {},
                  .message = fmt::format("{}, so some turns are never made\n  {}", obstacle.text(),
                                         obstacle.advice()),
                  .cause = cause_of_turn_warning(obstacle.type)});
  }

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
