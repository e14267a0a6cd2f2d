// What each family of findings works with while one map is checked.
#pragma once

#include <string>

#include "analysis/site_analysis.hpp"
#include "check/findings.hpp"
#include "codebase/codebase.hpp"
#include "map/tile_kind.hpp"
#include "policy/warning_names.hpp"

namespace mapgraft {

class CheckContext {
 public:
  // `its_run_warnings` are those that a run has given so far. `codebase` may be null.
  CheckContext(Analysis& its_analysis, Warnings& its_run_warnings, const Codebase* codebase);

  // Adds a warning, unless the rules file has switched it off or waived it. `op` may be null.
  void warn(std::string_view name, const Operation* op, Finding finding);

  // The command that puts this option at this site, with the picks that lead to the site.
  std::string command_for(const PlanStep& step, const ServedSite& served,
                          const SiteOption& option) const;

  bool is_marker(std::string_view path);
  bool is_station() const { return project.rules.policy.is_station(name_in_rules_); }

  Analysis& analysis;
  const Project& project;
  Warnings& run_warnings;
  const TypeRules types;  // they follow the codebase's parents, if there is one
  TileClassifier classifier;
  CheckResult result;

 private:
  const std::string name_in_rules_;
};

}  // namespace mapgraft
