// What each family of findings works with while one map is checked.
#pragma once

#include <functional>
#include <string>

#include "game/warning_names.hpp"
#include "map/tile_kind.hpp"
#include "tools/check/commands.hpp"
#include "tools/check/findings.hpp"
#include "tools/code/codebase.hpp"

namespace mapgraft {

class CheckContext {
 public:
  // `its_run_warnings` are those that a run has given so far. `its_codebase` may be null.
  CheckContext(Analysis& its_analysis, Warnings& its_run_warnings, const Codebase* its_codebase);

  // Adds a warning, unless the rules file has switched it off or waived it. `op` may be null.
  // `find_command` is called only if the warning is kept, and is new.
  void warn(std::string_view name, const Operation* op, Finding finding,
            const std::function<std::string()>& find_command = {});

  bool is_on(std::string_view name) const;
  bool is_marker(std::string_view path);

  // Says in the summary that a family of warnings was applied, or with a reason, that it was not.
  void note_rules(std::string_view name, std::string_view why_left_out = "");

  Analysis& analysis;
  const Project& project;
  const WarningPolicy& policy;
  const Codebase* codebase;
  Warnings& run_warnings;
  const std::string name_in_rules;  // the map's path, as the rules' patterns see it
  const bool is_station;
  const TypeRules types;  // they follow the codebase's parents, if there is one
  TileClassifier classifier;
  const Risks risks;
  const std::vector<Values> value_sets;  // the host's values that are worth trying
  RollTracker tracker;
  CommandFinder commands;
  CheckResult result;

  bool is_one_of_many = false;  // other maps are checked with the same options

  // What one family finds out for a later one.
  std::set<const Waiver*> used_waivers;
  std::set<Coord> erased_sites;
  bool has_tried_each_variant = true;
  std::map<const Operation*, bool> has_met_targets;  // for each that ran in some trial

 private:
  std::set<std::string> waived_;
};

}  // namespace mapgraft
