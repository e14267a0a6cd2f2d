#include "check/check_context.hpp"

#include <algorithm>

#include "run/command_line.hpp"

namespace mapgraft {

CheckContext::CheckContext(Analysis& its_analysis, Warnings& its_run_warnings,
                           const Codebase* codebase)
    : analysis(its_analysis),
      project(analysis.project),
      run_warnings(its_run_warnings),
      types(codebase != nullptr ? codebase->along_parents(project.rules.types)
                                : project.rules.types),
      classifier(types),
      result{project.map_path},
      name_in_rules_(map_name_in(project.rules, analysis.request)) {}

void CheckContext::warn(std::string_view name, const Operation* op, Finding finding) {
  if (op != nullptr) finding.op = op->info.name();
  if (project.rules.policy.waives(name, name_in_rules_, finding.op)) return;
  result.add_warning(name, std::move(finding));
}

std::string CheckContext::command_for(const PlanStep& step, const ServedSite& served,
                                      const SiteOption& option) const {
  const std::vector<PlanStep>& steps = analysis.map.steps;
  std::vector<Pick> picks;
  for (const RoutePick& pick : analysis.map.sites[served.site].route) {
    const auto first = std::find_if(steps.begin(), steps.end(), [&](const PlanStep& it) {
      return it.insertion == pick.insertion;
    });
    if (first == steps.end()) continue;  // it belongs to a nested config
    picks.push_back(
        {first->label(), pick.site, pick.insertion->pick_text(*pick.variant, pick.turn)});
  }
  picks.push_back(
      {step.label(), served.on_map, step.insertion->pick_text(*option.variant, option.turn)});
  return run_command_for(analysis.request, "1", analysis.request.options.values, picks);
}

bool CheckContext::is_marker(std::string_view path) {
  return project.plan.insert_markers.contains(path) || project.plan.other_markers.contains(path) ||
         classifier.role(path) == Role::marker;
}

}  // namespace mapgraft
