// The warnings that a run may give: those from reading the files, from any possible turn, and from
// modules that hang over the map's edge.
#include "tools/check/check_context.hpp"
#include "tools/search/turns.hpp"

namespace mapgraft::lint {

constexpr Lint run_warning{"run-warning", Topic::mistakes,
                           "A run could print this warning. Examples are an unknown key, a config "
                           "whose name ends in `.json`, and [a type that keeps some turns from "
                           "being made](rules.md#turns-that-are-not-exact).",
                           "Follow the advice in the message."};

namespace {

void find_run_warnings(const CheckContext& context) {
  Analysis& analysis = context.analysis;
  std::set<TurnObstacle> obstacles = analysis.turn_obstacles;
  for (const auto& [obstacle, variant] : find_turn_obstacles(analysis)) obstacles.insert(obstacle);
  for (const TurnObstacle& obstacle : obstacles) {
    context.warn(run_warning, nullptr,
                 {.cause = "turning " + obstacle.type,
                  .where = {},
                  .message = fmt::format("{}, so some turns are never made\n  {}", obstacle.text(),
                                         obstacle.advice()),
                  .cells = {Coord{}}});
  }

  Warnings warnings = context.run_warnings;
  analysis.map.for_each_option([&](const PlanStep& step, const SiteOption& option) {
    std::string cause = step.insertion->overhang_warning(option.placement, *option.variant);
    if (!cause.empty())
      warnings.add(option.variant->where(), std::move(cause),
                   "overhang " + in_quotes(option.variant->name));
  });
  for (const Warnings::Warning& warning : warnings.all()) {
    context.warn(run_warning, nullptr, {warning.key, warning.where, warning.cause});
  }
}

}  // namespace

extern const Detector run_warnings_detector{.lints = {&run_warning}, .find = find_run_warnings};

}  // namespace mapgraft::lint
