#include "tools/check/check_context.hpp"

#include "tools/search/host_values.hpp"

namespace mapgraft {

CheckContext::CheckContext(Analysis& its_analysis, Warnings& its_run_warnings,
                           const Codebase* its_codebase)
    : analysis(its_analysis),
      project(analysis.project),
      policy(project.rules.policy),
      codebase(its_codebase),
      run_warnings(its_run_warnings),
      name_in_rules(map_name_in(project.rules, analysis.request)),
      is_station(
          policy.is_station(name_in_rules, analysis.request.files.absolute(project.map_path))),
      types(codebase != nullptr ? codebase->along_parents(project.rules.types)
                                : project.rules.types),
      classifier(types),
      risks(find_risks(analysis)),
      value_sets(value_sets_to_try(project.plan, analysis.request.options.values)),
      tracker(analysis),
      commands(tracker, risks, value_sets),
      result{project.map_path} {
  for (const std::string_view name : lint::all) {
    if (!is_on(name)) result.switched_off.push_back(name);
  }
}

bool CheckContext::is_on(std::string_view name) const {
  return policy.level_of(name) != WarningPolicy::Level::off;
}

void CheckContext::warn(std::string_view name, const Operation* op, Finding finding,
                        const std::function<std::string()>& find_command) {
  if (!is_on(name)) return;
  if (op != nullptr) finding.op = op->info.name();
  if (const auto waivers = policy.waivers_of(name, name_in_rules, finding.op); !waivers.empty()) {
    used_waivers.insert(waivers.begin(), waivers.end());
    waived_.insert(fmt::format("{} {} {}", name, finding.where.file,
                               finding.cause.empty() ? finding.message : finding.cause));
    result.waived = waived_.size();
    return;
  }
  finding.name = name;
  finding.is_error = policy.level_of(name) == WarningPolicy::Level::error;
  finding.help = fmt::format("docs/check.md#{}", name);
  if (find_command && result.find_like(finding) == nullptr && result.has_room_for(finding))
    finding.command = find_command();
  result.add(std::move(finding));
}

bool CheckContext::is_marker(std::string_view path) {
  return project.plan.has_marker(path) || classifier.role(path) == Role::marker;
}

void CheckContext::note_rules(std::string_view name, std::string_view why_left_out) {
  result.rule_sets.push_back({name, std::string(why_left_out)});
}

}  // namespace mapgraft
